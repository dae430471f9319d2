#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/text.hpp"
#include "tiecast/graph/statistics/communities.hpp"
#include "tiecast/report/markup.hpp"
#include "tiecast/workflow/describe.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kChordAuthors = 50;

template <class Key>
report::Series count_series(const std::map<Key, std::uint64_t>& counts, report::Mark mark) {
  report::Series series{"", mark};
  for (const auto& [key, count] : counts) {
    series.points.push_back({static_cast<double>(key), static_cast<double>(count)});
  }
  return series;
}

report::Figure log_log_figure(report::Heading heading, std::string size, std::string items,
                              const std::map<std::uint32_t, std::uint64_t>& counts) {
  heading.caption += " Both axes are logarithmic.";
  return report::plot(std::move(heading), {{"",
                                            {std::move(size), true, 1},
                                            {std::move(items), true, 1},
                                            {count_series(counts, report::Mark::dots)}}});
}

std::vector<report::Figure> yearly_figures(const Corpus& corpus, const PaperStatistics& papers,
                                           const std::string& team_size) {
  const report::Axis years{"Year", false, papers.by_year.begin()->first - 0.5,
                           papers.by_year.rbegin()->first + 0.5, true};
  std::map<int, std::vector<double>> sizes;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    if (corpus.years[paper] != kNoYear)
      sizes[corpus.years[paper]].push_back(corpus.teams[paper].size());
  }
  report::Series medians{"Median, and the middle half of papers", report::Mark::band, 1};
  report::Series means{"Mean", report::Mark::line, 0};
  for (auto& [year, teams] : sizes) {
    std::ranges::sort(teams);
    const std::size_t last = teams.size() - 1;
    double sum = 0;
    for (const double size : teams) sum += size;
    const auto x = static_cast<double>(year);
    means.points.push_back({x, sum / teams.size()});
    medians.points.push_back({x, (teams[last / 2] + teams[teams.size() / 2]) / 2, teams[last / 4],
                              teams[last - last / 4]});
  }
  const std::string undated = papers.undated > 0 ? fmt::format("Left out: {} without a year.",
                                                               counted(papers.undated, "paper"))
                                                 : "";
  return {
      report::plot({"papers-by-year", "Papers by year", undated},
                   {{"",
                     years,
                     {.title = "Papers", .low = 0, .whole = true},
                     {count_series(papers.by_year, report::Mark::bars)}}}),
      report::plot({"team-size-by-year", "Team size by year", undated},
                   {{"", years, {.title = team_size, .low = 0, .whole = true}, {medians, means}}})};
}

std::vector<Message> description_finding(const Description& description,
                                         const report::Nouns& nouns) {
  std::string headline =
      fmt::format("The network has {} and {}", nouns.count_units(description.authors),
                  counted(description.links, "link"));
  if (const auto& papers = description.papers) {
    headline += ", from " + counted(papers->papers, "paper");
    if (papers->by_year.size() > 1) {
      headline += fmt::format(" of {} to {}", papers->by_year.begin()->first,
                              papers->by_year.rbegin()->first);
    }
  }
  if (description.links == 0) return {headline + '.'};
  const double authors = description.authors;
  headline += fmt::format(
      ". Its largest connected part holds {} of the {}.",
      report::percent_text(description.by_component_size.rbegin()->first / authors), nouns.units);
  std::string more = fmt::format("The mean number of {}s is {:.1f}, and the highest is {}.",
                                 nouns.partner, 2 * description.links / authors,
                                 with_commas(description.by_degree.rbegin()->first));
  if (description.clustering.transitivity >= 0) {
    more += fmt::format(" Two {}s of one {} are linked themselves in {} of cases.", nouns.partner,
                        nouns.one, report::percent_text(description.clustering.transitivity));
  }
  return {headline, more};
}

}  // namespace

report::Figure chord_figure(const Dataset& data, const Context& context) {
  const std::vector<NodeId> authors = best_connected(data.graph, kChordAuthors);
  return report::chord_diagram(
      {"chord", fmt::format("Links among the {} best connected", authors.size()),
       fmt::format(
           "A ribbon is a link, and an arc grows with its links in this circle. Colours are "
           "Infomap communities among these {}; links between communities are grey.",
           report::nouns_of(data).units)},
      data, authors, infomap_communities(data.graph, authors, context));
}

report::Report description_report(const Dataset& data, const Description& description,
                                  const Context& context) {
  const report::Nouns nouns = report::nouns_of(data);
  const std::string units = report::capitalized(nouns.units);
  const auto isolates = description.by_degree.find(0);
  report::Section figures{"Figures"};
  figures.figures = {
      log_log_figure(
          {"degrees", "Degree distribution",
           isolates == description.by_degree.end()
               ? fmt::format("How many {} have each number of {}s.", nouns.units, nouns.partner)
               : fmt::format("Left out: {} without a {}.", nouns.count_units(isolates->second),
                             nouns.partner)},
          report::capitalized(nouns.partner) + 's', units, description.by_degree),
      log_log_figure({"components", "Component sizes",
                      fmt::format("A component is a set of {} that links connect.", nouns.units)},
                     units + " in the component", "Components", description.by_component_size)};
  if (description.papers) {
    figures.figures.push_back(log_log_figure({"team-sizes", "Team sizes", "Over all papers."},
                                             units + " per paper", "Papers",
                                             description.papers->by_team_size));
    if (!description.papers->by_year.empty()) {
      for (report::Figure& figure :
           yearly_figures(*data.corpus, *description.papers, units + " per paper")) {
        figures.figures.push_back(std::move(figure));
      }
    }
  }
  if (description.links > 0) figures.figures.push_back(chord_figure(data, context));

  Table summary = summary_table(description);
  for (std::vector<Cell>& row : summary.rows) {
    auto& statistic = std::get<std::string>(row[0]);
    std::ranges::replace(statistic, '_', ' ');
    if (statistic == "authors") statistic = nouns.units;
  }
  Table hubs = hub_table(description);
  hubs.columns[0].name = nouns.unit;
  const report::Section tables{
      "Tables",
      {},
      {},
      {{"The best-connected " + nouns.units,
        fmt::format("Degree counts {}s, and strength adds up the weights of the links.",
                    nouns.partner),
        std::move(hubs)},
       {"Statistics", "", std::move(summary)}}};
  return {"The shape of the network",
          description_finding(description, nouns),
          {std::move(figures), tables}};
}

}  // namespace tiecast
