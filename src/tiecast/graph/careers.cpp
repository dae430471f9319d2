#include "tiecast/graph/careers.hpp"

#include "tiecast/base/scan.hpp"
#include "tiecast/graph/groups.hpp"

namespace tiecast {

Careers careers_of(const Dataset& data) {
  if (!data.corpus || !data.people.careers.spans.empty()) return data.people.careers;
  const Corpus& corpus = *data.corpus;
  std::vector<Careers::Span> spans(data.author_count());
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    const std::int16_t year = corpus.years[paper];
    for (const NodeId author : corpus.teams[paper]) {
      auto& [papers, first, last] = spans[author];
      ++papers;
      if (year != kNoYear && (first == kNoYear || year < first)) first = year;
      last = std::max(last, year);
    }
  }
  Careers careers{.spans = std::move(spans), .dated = data.dated()};
  if (!corpus[PaperField::institutions].empty())
    careers.institutions = current_affiliations(data, PaperField::institutions);
  return careers;
}

NodeTable author_attributes(const Dataset& data) {
  NodeTable table;
  if (!data.corpus) return table;
  for (NodeTable::Column& column : attributes_for(data, "institution department country").columns) {
    const std::string name = ascii_lower(column.name);
    if (is_one_of(name, "institution department country"))
      table.columns.push_back({name, std::move(column.values)});
  }
  const auto add = [&](const char* name, const auto& value) {
    Strings::Builder values;
    for (NodeId u = 0; u < data.author_count(); ++u) values.add(value(u));
    table.columns.push_back({name, std::move(values).build()});
  };
  const Careers careers = careers_of(data);
  add("papers", [&](NodeId u) { return std::to_string(careers.spans[u].papers); });
  if (careers.dated) {
    add("last_year", [&](NodeId u) {
      const int year = careers.spans[u].last_year;
      return year == kNoYear ? "" : std::to_string(year);
    });
  }
  if (!data.people.ids.empty())
    add("author_id", [&](NodeId u) { return listed_items(data.people.ids, u); });
  return table;
}

std::string listed_items(const FieldColumn& column, NodeId author) {
  std::string list;
  for (const std::string_view item : column.items(author)) append_item(list, item);
  return list;
}

}  // namespace tiecast
