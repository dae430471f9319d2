#include "tiecast/expertise/workplaces.hpp"

#include <algorithm>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/institution_names.hpp"

namespace tiecast {
namespace {

/// Calls visit(author, year, institutions, sure) for each authorship that has any.
void for_each_address(const Corpus& corpus, const auto& visit) {
  std::size_t authorship = 0;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    for (const NodeId author : corpus.teams[paper]) {
      const TextSpan own = corpus[PaperField::institutions].items(authorship++);
      const TextSpan given =
          own.empty() ? corpus[PaperField::other_institutions].items(paper) : own;
      if (!given.empty()) visit(author, corpus.years[paper], given, !own.empty());
    }
  }
}

/// "Univ York" tells a place within a longer name, and neither "York" nor "Natl Inst" does.
bool tells_place(std::string_view key) {
  const Fields words = split_words(key);
  return words.size() > 1 && !std::ranges::all_of(words, is_common_in_names);
}

}  // namespace

Workplaces::Workplaces(const Dataset& data, int since) {
  std::vector<bool> placed(data.author_count());
  const auto add = [&](NodeId author, std::string_view name, bool sure) {
    if (name.empty()) return;
    const std::uint32_t place = names.intern(name);
    people.resize(names.size());
    people[place].push_back({author, sure});
    placed[author] = true;
  };
  // A guess does not hide the last place that is sure.
  std::vector<int> last_sure(data.author_count(), kNoYear);
  for_each_address(*data.corpus, [&](NodeId u, int year, TextSpan, bool sure) {
    if (sure) last_sure[u] = std::max(last_sure[u], year);
  });
  for_each_address(*data.corpus, [&](NodeId u, int year, TextSpan given, bool sure) {
    if (year != kNoYear && year < std::min(since, last_sure[u])) return;
    for (const std::string_view name : given) add(u, name, sure);
  });
  for (const NodeTable::Column& column : data.attributes.columns) {
    if (!is_one_of(ascii_lower(column.name),
                   "institution institutions affiliation affiliations organization organisation "
                   "university"))
      continue;
    for (NodeId u = 0; u < data.author_count(); ++u) {
      for (const std::string_view name : split(column.values[u], ";")) add(u, name, true);
    }
  }
  for (std::uint32_t place = 0; place < names.size(); ++place) {
    std::ranges::sort(people[place], std::greater());
    keys_.push_back(' ' + InstitutionName(names[place]).key() + ' ');
  }
  unplaced = std::ranges::count(placed, false);
}

std::vector<std::uint32_t> Workplaces::of(NodeId author) const {
  std::vector<std::uint32_t> places;
  for (std::uint32_t place = 0; place < people.size(); ++place) {
    if (std::ranges::binary_search(people[place], author, std::greater(), &Member::author))
      places.push_back(place);
  }
  return places;
}

std::vector<std::uint32_t> Workplaces::alike(std::uint32_t place) const {
  const auto holds = [](const std::string& longer, const std::string& shorter) {
    return contains(longer, shorter) &&
           (longer == shorter ? !trim(longer).empty() : tells_place(shorter));
  };
  std::vector<std::uint32_t> places{place};
  for (std::uint32_t other = 0; other < keys_.size(); ++other) {
    if (other != place && (holds(keys_[other], keys_[place]) || holds(keys_[place], keys_[other])))
      places.push_back(other);
  }
  return places;
}

}  // namespace tiecast
