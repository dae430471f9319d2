#include "tiecast/workflow/authors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/base/scan.hpp"
#include "tiecast/expertise/conflicts.hpp"
#include "tiecast/graph/careers.hpp"
#include "tiecast/workflow/common_coauthors.hpp"
#include "tiecast/workflow/predict.hpp"

namespace tiecast {
namespace {

/// Empty for everyone where the data has no such attribute.
std::string value_of(const NodeTable& table, std::string_view name, NodeId author) {
  const auto column = std::ranges::find(table.columns, name, &NodeTable::Column::name);
  return column == table.columns.end() ? "" : std::string(column->values[author]);
}

/// Without the institution that it may end in.
std::string department_of(const NodeTable& table, NodeId author) {
  const std::string ending = ", " + value_of(table, "institution", author);
  std::string department = value_of(table, "department", author);
  if (department.ends_with(ending)) department.resize(department.size() - ending.size());
  return department;
}

/// "3 papers, 2019 to 2021, Univ Oslo"
std::string sketch_of(const Careers& careers, NodeId author) {
  const auto [papers, first, last] = careers.spans[author];
  std::string text = counted(papers, "paper");
  if (first != kNoYear)
    text += first == last ? fmt::format(", {}", last) : fmt::format(", {} to {}", first, last);
  if (!careers.institutions.empty() && !careers.institutions[author].empty())
    text.append(", ").append(careers.institutions[author]);
  return text;
}

std::string evidence_text(const Doubt& doubt, std::string_view coauthors, bool have_ids) {
  std::string text;
  if (!coauthors.empty()) {
    text = fmt::format("both wrote with {}", coauthors);
  } else if ((doubt.evidence & Doubt::coauthors) != 0) {
    text = "a co-author's name";
  }
  for (const auto& [bit, words] :
       {std::pair(Doubt::email, "the same e-mail address"),
        std::pair(Doubt::institution, "the same institution"),
        std::pair(Doubt::references, "shared references"),
        std::pair(Doubt::topics, "similar topics"), std::pair(Doubt::venue, "the same venue")}) {
    if ((doubt.evidence & bit) != 0) append_item(text, words);
  }
  if (text.empty()) text = "little but the name";
  return have_ids ? text + "; but different ids" : text;
}

}  // namespace

void write_authors(const Dataset& data, TableSink& sink, const Context& context) {
  const Careers careers = careers_of(data);
  const NodeTable attributes = author_attributes(data);
  const Strings topics = author_topics(data, context);
  std::vector<NodeId> order(data.author_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](NodeId u) { return std::pair(~careers.spans[u].papers, data.names[u]); });

  Columns columns{{"author", Column::author}};
  add_columns(columns, Column::count, {"papers", "first_year", "last_year"});
  add_columns(columns, Column::text,
              {"institution", "department", "country", "topics", "spellings", "ids"});
  sink.start("authors", columns);
  Progress progress(context, "Writing", order.size());
  for (const NodeId u : order) {
    const auto [papers, first, last] = careers.spans[u];
    const Cell cells[] = {std::string(data.names[u]),
                          std::int64_t{papers},
                          year_cell(first),
                          year_cell(last),
                          value_of(attributes, "institution", u),
                          department_of(attributes, u),
                          value_of(attributes, "country", u),
                          std::string(topics[u]),
                          listed_items(data.people.spellings, u),
                          listed_items(data.people.ids, u)};
    sink.row(cells);
    progress.advance();
  }
}

void write_coauthors(const Dataset& data, NodeId author, int since, TableSink& sink) {
  const NodeTable attributes = author_attributes(data);
  Columns columns{{"author", Column::author}};
  add_columns(columns, Column::count, {"joint_papers", "last_joint_year"});
  add_columns(columns, Column::text, {"institution", "department", "country", "ids"});
  sink.start("coauthors", columns);
  for (const auto [v, papers, year] : coauthors_since(data, author, since)) {
    const Cell cells[] = {std::string(data.names[v]),
                          std::int64_t{papers},
                          year_cell(year),
                          value_of(attributes, "institution", v),
                          department_of(attributes, v),
                          value_of(attributes, "country", v),
                          listed_items(data.people.ids, v)};
    sink.row(cells);
  }
}

void write_doubts(const Dataset& data, TableSink& sink, const Context& context) {
  const Careers careers = careers_of(data);
  std::vector<Doubt> doubts(data.people.doubts.begin(), data.people.doubts.end());
  std::ranges::stable_sort(doubts, {}, [](const Doubt& doubt) {
    const bool joined = doubt.author == doubt.other;
    return std::pair(joined, joined ? doubt.chance : -doubt.chance);
  });
  std::vector<Prediction> pairs;
  for (Doubt& doubt : doubts) {
    // The one with fewer papers is replaced.
    if (careers.spans[doubt.author].papers > careers.spans[doubt.other].papers)
      std::swap(doubt.author, doubt.other);
    if (doubt.author != doubt.other) pairs.push_back({doubt.author, doubt.other, 0});
  }
  const std::vector<std::string> coauthors = common_coauthors(data, pairs, context);

  Columns columns;
  add_columns(columns, Column::text, {"label", "replace by", "same", "now"});
  columns.emplace_back("chance", Column::real);
  add_columns(columns, Column::text, {"evidence", "about label", "about replacement"});
  sink.start("doubts", columns);
  for (std::size_t i = 0; i < doubts.size(); ++i) {
    const Doubt& doubt = doubts[i];
    const NodeId u = doubt.author;
    const NodeId v = doubt.other;
    const bool have_ids =
        u != v && !data.people.ids.items(u).empty() && !data.people.ids.items(v).empty();
    const Cell cells[] = {
        std::string(u == v ? data.people.spellings.items(u)[doubt.spelling] : data.names[u]),
        std::string(data.names[v]),
        std::string(),
        std::string(u == v ? "joined" : "apart"),
        std::round(100 * double{doubt.chance}) / 100,
        evidence_text(doubt, u == v ? "" : coauthors[i], have_ids),
        u == v ? "" : sketch_of(careers, u),
        sketch_of(careers, v)};
    sink.row(cells);
  }
}

}  // namespace tiecast
