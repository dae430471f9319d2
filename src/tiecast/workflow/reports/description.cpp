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

std::vector<report::Figure> yearly_figures(const Corpus& corpus, const PaperStatistics& papers) {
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
  return {report::plot({"papers-by-year", "Papers by year", undated},
                       {{"",
                         years,
                         {.title = "Papers", .low = 0, .whole = true},
                         {count_series(papers.by_year, report::Mark::bars)}}}),
          report::plot({"team-size-by-year", "Team size by year", undated},
                       {{"",
                         years,
                         {.title = "Authors per paper", .low = 0, .whole = true},
                         {medians, means}}})};
}

std::vector<Message> description_finding(const Description& description) {
  std::string headline =
      fmt::format("The network has {} and {}", counted(description.authors, "author"),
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
  headline +=
      fmt::format(". Its largest connected part holds {} of the authors.",
                  report::percent_text(description.by_component_size.rbegin()->first / authors));
  std::string more = fmt::format("The mean number of co-authors is {:.1f}, and the highest is {}.",
                                 2 * description.links / authors,
                                 with_commas(description.by_degree.rbegin()->first));
  if (description.clustering.transitivity >= 0) {
    more += fmt::format(" Two co-authors of one person are linked themselves in {} of cases.",
                        report::percent_text(description.clustering.transitivity));
  }
  return {headline, more};
}

}  // namespace

report::Figure chord_figure(const Dataset& data, const Context& context) {
  const std::vector<NodeId> authors = best_connected(data.graph, kChordAuthors);
  return report::chord_diagram(
      {"chord", fmt::format("Links among the {}", counted(authors.size(), "best-connected author")),
       "A ribbon is a link, and an arc grows with the author's links in this circle. Colours are "
       "Infomap communities among these authors; links between communities are grey."},
      data, authors, infomap_communities(data.graph, authors, context));
}

report::Report description_report(const Dataset& data, const Description& description,
                                  const Context& context) {
  const auto isolates = description.by_degree.find(0);
  report::Section figures{"Figures"};
  figures.figures = {
      log_log_figure({"degrees", "Degree distribution",
                      isolates == description.by_degree.end()
                          ? "How many authors have each number of co-authors."
                          : fmt::format("Left out: {} without a co-author.",
                                        counted(isolates->second, "author"))},
                     "Co-authors", "Authors", description.by_degree),
      log_log_figure(
          {"components", "Component sizes", "A component is a set of authors whom links connect."},
          "Authors in the component", "Components", description.by_component_size)};
  if (description.papers) {
    figures.figures.push_back(log_log_figure({"team-sizes", "Team sizes", "Over all papers."},
                                             "Authors per paper", "Papers",
                                             description.papers->by_team_size));
    if (!description.papers->by_year.empty()) {
      for (report::Figure& figure : yearly_figures(*data.corpus, *description.papers)) {
        figures.figures.push_back(std::move(figure));
      }
    }
  }
  if (description.links > 0) figures.figures.push_back(chord_figure(data, context));

  Table summary = summary_table(description);
  for (std::vector<Cell>& row : summary.rows)
    std::ranges::replace(std::get<std::string>(row[0]), '_', ' ');
  const report::Section tables{
      "Tables",
      {},
      {},
      {{"The best-connected authors",
        "Degree counts co-authors, and strength adds up the weights of the links.",
        hub_table(description)},
       {"Statistics", "", std::move(summary)}}};
  return {
      "The shape of the network", description_finding(description), {std::move(figures), tables}};
}

}  // namespace tiecast
