#include "tiecast/graph/groups.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

class GroupNumbers {
 public:
  std::uint32_t operator[](std::string_view name) {
    return numbers_.try_emplace(ascii_lower(trim(name)), numbers_.size()).first->second;
  }

 private:
  std::unordered_map<std::string, std::uint32_t> numbers_;
};

}  // namespace

IdLists latest_affiliations(const Dataset& data, PaperField field) {
  const Corpus& corpus = *data.corpus;
  const FieldColumn& column = corpus[field];
  GroupNumbers numbers;
  std::vector<std::vector<std::uint32_t>> groups(data.author_count());
  std::vector<int> latest(data.author_count(), kNoYear);
  std::size_t authorship = 0;
  for (PaperId paper = 0; paper < corpus.paper_count() && !column.empty(); ++paper) {
    const int year = corpus.years[paper];
    for (const NodeId author : corpus.teams[paper]) {
      const TextSpan names = column.items(authorship++);
      if (names.empty() || year < latest[author]) continue;
      if (std::exchange(latest[author], year) < year) groups[author].clear();
      for (const std::string_view part : names) {
        groups[author].push_back(numbers[part]);
      }
    }
  }
  IdLists::Builder lists;
  for (auto& own : groups) {
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    lists.add(own);
  }
  return std::move(lists).build();
}

IdLists groups_by(const Dataset& data, std::string_view attribute) {
  const std::string name = ascii_lower(attribute);
  const bool in_table = std::ranges::any_of(data.attributes.columns, [&](const auto& column) {
    return ascii_lower(column.name) == name;
  });
  if (!in_table && data.corpus && (name == "institution" || name == "country")) {
    const PaperField field = name == "country" ? PaperField::countries : PaperField::institutions;
    if (!(*data.corpus)[field].empty()) return latest_affiliations(data, field);
  }
  const NodeTable::Column& column = data.attributes.column(attribute);
  require_values(column, data.names);
  GroupNumbers numbers;
  IdLists::Builder lists;
  for (NodeId u = 0; u < data.author_count(); ++u) {
    const std::uint32_t group = numbers[column.values[u]];
    lists.add({&group, 1});
  }
  return std::move(lists).build();
}

}  // namespace tiecast
