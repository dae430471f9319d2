#include "tiecast/graph/groups.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/scan.hpp"

namespace tiecast {
namespace {

constexpr std::pair<std::string_view, PaperField> kAffiliationAttributes[] = {
    {"institution", PaperField::institutions},
    {"department", PaperField::departments},
    {"country", PaperField::countries}};

bool has_column(const NodeTable& table, std::string_view name) {
  return std::ranges::any_of(table.columns,
                             [&](const auto& column) { return ascii_lower(column.name) == name; });
}

/// For each author, their authorships of the last year in which they gave any value.
IdLists latest_authorships(const Dataset& data, const FieldColumn& column) {
  const Corpus& corpus = *data.corpus;
  const auto for_each_given = [&](const auto& visit) {
    std::uint32_t authorship = 0;
    for (PaperId paper = 0; paper < corpus.paper_count() && !column.empty(); ++paper) {
      for (const NodeId author : corpus.teams[paper]) {
        if (!column.items(authorship).empty()) visit(author, corpus.years[paper], authorship);
        ++authorship;
      }
    }
  };
  std::vector<std::int16_t> latest(data.author_count(), kNoYear);
  std::vector<std::uint64_t> starts(latest.size() + 2);
  for_each_given([&](NodeId author, std::int16_t year, std::uint32_t) {
    if (year > latest[author]) std::tie(latest[author], starts[author + 2]) = std::pair(year, 0);
    if (year == latest[author]) ++starts[author + 2];
  });
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> authorships(starts.back());
  for_each_given([&](NodeId author, std::int16_t year, std::uint32_t authorship) {
    if (year == latest[author]) authorships[starts[author + 1]++] = authorship;
  });
  starts.pop_back();
  return {std::move(starts), std::move(authorships)};
}

Groups latest_groups(const Dataset& data, PaperField field) {
  const FieldColumn& column = (*data.corpus)[field];
  const IdLists authorships = latest_authorships(data, column);
  Groups groups;
  Interner folded;
  IdLists::Builder lists;
  std::vector<std::uint32_t> own;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    own.clear();
    for (const std::uint32_t authorship : authorships[u]) {
      for (const std::string_view name : column.items(authorship)) {
        own.push_back(folded.intern(ascii_lower(name)));
        if (own.back() == groups.names.size()) groups.names.intern(name);
      }
    }
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    lists.add(own);
  }
  groups.of_author = std::move(lists).build();
  return groups;
}

}  // namespace

Strings current_affiliations(const Dataset& data, PaperField field) {
  const FieldColumn& column = (*data.corpus)[field];
  const IdLists authorships = latest_authorships(data, column);
  Strings::Builder values;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    Fields first;
    for (const std::uint32_t authorship : authorships[u])
      first.push_back(column.items(authorship)[0]);
    values.add(most_frequent(std::move(first)));
  }
  return std::move(values).build();
}

Groups groups_by(const Dataset& data, std::string_view attribute) {
  for (const auto& [name, field] : kAffiliationAttributes) {
    if (name != ascii_lower(attribute) || !data.corpus || has_column(data.attributes, name))
      continue;
    if (!(*data.corpus)[field].empty()) return latest_groups(data, field);
    throw InputError(
        message("the papers name no {}. Export their addresses too, or give a table with {}.", name,
                option("nodes")));
  }
  const NodeTable::Column& column = data.attributes.column(attribute);
  require_values(column, data.names);
  Groups groups;
  IdLists::Builder lists;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    const std::uint32_t group = groups.names.intern(ascii_lower(trim(column.values[u])));
    lists.add({&group, 1});
  }
  groups.of_author = std::move(lists).build();
  return groups;
}

NodeTable attributes_for(const Dataset& data, std::string_view request) {
  NodeTable table = data.attributes;
  const FieldSet wanted = fields_for_attributes(request);
  for (const auto& [name, field] : kAffiliationAttributes) {
    if (!wanted.has(field) || !data.corpus || (*data.corpus)[field].empty() ||
        has_column(table, name))
      continue;
    table.columns.push_back(
        {.name = std::string(name), .values = current_affiliations(data, field), .has_gaps = true});
  }
  return table;
}

FieldSet fields_for_attributes(std::string_view request) {
  FieldSet fields;
  for (const auto& [name, field] : kAffiliationAttributes) {
    if (contains(ascii_lower(request), name)) fields = fields | FieldSet{field};
  }
  return fields;
}

std::string_view most_frequent(std::vector<std::string_view> texts) {
  std::ranges::sort(texts);
  std::string_view best;
  for (std::size_t begin = 0, end = 0, most = 0; begin < texts.size(); begin = end) {
    while (end < texts.size() && texts[end] == texts[begin]) ++end;
    if (end - begin > most) best = texts[begin];
    most = std::max(most, end - begin);
  }
  return best;
}

}  // namespace tiecast
