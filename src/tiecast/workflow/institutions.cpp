#include "tiecast/workflow/institutions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/bibliography/institution_names.hpp"
#include "tiecast/graph/groups.hpp"

namespace tiecast {
namespace {

struct InstitutionUse {
  std::string_view name;
  std::string_view country = {};
  std::vector<PaperId> papers = {};
  /// Sorted.
  std::vector<NodeId> people = {};
};

/// By falling number of papers.
std::vector<InstitutionUse> institution_uses(const Dataset& data) {
  if (!data.corpus) return {};
  const Corpus& corpus = *data.corpus;
  std::map<std::string_view, std::pair<InstitutionUse, Fields>> found;
  std::size_t authorship = 0;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    for (const NodeId author : corpus.teams[paper]) {
      const TextSpan countries = corpus[PaperField::countries].items(authorship);
      for (const std::string_view name : corpus[PaperField::institutions].items(authorship++)) {
        auto& [use, its_countries] = found[name];
        if (use.papers.empty() || use.papers.back() != paper) use.papers.push_back(paper);
        use.people.push_back(author);
        if (countries.size() == 1) its_countries.push_back(countries[0]);
      }
    }
  }
  std::vector<InstitutionUse> uses;
  for (auto& [name, entry] : found) {
    InstitutionUse& use = uses.emplace_back(std::move(entry.first));
    use.name = name;
    use.country = most_frequent(std::move(entry.second));
    std::ranges::sort(use.people);
    use.people.erase(std::unique(use.people.begin(), use.people.end()), use.people.end());
  }
  std::ranges::stable_sort(uses, std::greater(), [](const auto& use) { return use.papers.size(); });
  return uses;
}

std::string institution_sketch(const InstitutionUse& use) {
  return fmt::format("{}, {}{}{}", counted(use.papers.size(), "paper"),
                     counted(use.people.size(), "person", "people"),
                     use.country.empty() ? "" : ", ", use.country);
}

std::size_t in_both(const std::vector<std::uint32_t>& few, const std::vector<std::uint32_t>& many) {
  return std::ranges::count_if(few, [&](auto id) { return std::ranges::binary_search(many, id); });
}

/// What two names must share to be compared: the start of a telling word, or an acronym.
std::vector<std::string> telling_keys(const InstitutionName& name) {
  constexpr std::size_t kStem = 4;
  std::vector<std::string> keys;
  for (const std::string& word : name.words()) {
    if (!is_common_in_names(word)) keys.push_back(word.substr(0, kStem));
  }
  if (name.words().size() > 2) keys.push_back(name.initials().substr(0, kStem));
  return keys;
}

struct InstitutionDoubt {
  std::uint32_t minor;
  std::uint32_t major;
  std::size_t people;
  std::string evidence;
};

/// A like name alone is too little, since "University of York" is part of many.
std::optional<InstitutionDoubt> doubt_between(const std::vector<InstitutionUse>& uses,
                                              const std::vector<InstitutionName>& names,
                                              std::uint32_t minor, std::uint32_t major) {
  const InstitutionUse& a = uses[minor];
  const InstitutionUse& b = uses[major];
  if (!a.country.empty() && !b.country.empty() && a.country != b.country) return {};
  static const InstitutionName nowhere("");
  std::optional<int> extra = names[minor].words_beyond(names[major], nowhere);
  if (!extra) extra = names[major].words_beyond(names[minor], nowhere);
  if (!extra) return {};
  const bool acronym = names[minor].is_acronym() || names[major].is_acronym();
  InstitutionDoubt doubt{minor, major, in_both(a.people, b.people), ""};
  if (doubt.people == 0 && (*extra > 0 || acronym)) return {};
  doubt.evidence = *extra > 0 ? "one name is part of the other"
                   : acronym  ? "one is the other's initials"
                              : "the same words";
  if (doubt.people > 0) {
    append_item(doubt.evidence, counted(doubt.people, "person has", "people have") + " given both");
  }
  return doubt;
}

}  // namespace

Table institution_table(const Dataset& data) {
  Table table;
  add_columns(table.columns, Column::text, {"institution", "country"});
  add_columns(table.columns, Column::count, {"papers", "people"});
  for (const InstitutionUse& use : institution_uses(data)) {
    table.rows.push_back({std::string(use.name), std::string(use.country), std::ssize(use.papers),
                          std::ssize(use.people)});
  }
  return table;
}

Table institution_doubts(const Dataset& data, const Context& context) {
  // A name is compared with the most used of those that share a key, which bounds the work.
  constexpr std::size_t kMostPerKey = 50;
  const std::vector<InstitutionUse> uses = institution_uses(data);
  std::vector<InstitutionName> names;
  names.reserve(uses.size());
  std::unordered_map<std::string, std::vector<std::uint32_t>> by_key;
  std::vector<InstitutionDoubt> doubts;
  for (std::uint32_t i = 0; i < uses.size(); ++i) {
    context.check_cancelled();
    std::optional<InstitutionDoubt> best;
    for (const std::string& key : telling_keys(names.emplace_back(uses[i].name))) {
      std::vector<std::uint32_t>& alike = by_key[key];
      for (const std::uint32_t other : alike) {
        auto doubt = other == i ? std::nullopt : doubt_between(uses, names, i, other);
        if (doubt && (!best || doubt->people > best->people)) best = std::move(doubt);
      }
      if (alike.size() < kMostPerKey) alike.push_back(i);
    }
    if (best) doubts.push_back(std::move(*best));
  }
  std::ranges::stable_sort(doubts, std::greater(), &InstitutionDoubt::people);

  Table table;
  add_columns(
      table.columns, Column::text,
      {"label", "replace by", "same", "now", "evidence", "about label", "about replacement"});
  for (const auto& [minor, major, people, evidence] : doubts) {
    table.rows.push_back({std::string(uses[minor].name), std::string(uses[major].name),
                          std::string(), std::string("apart"), evidence,
                          institution_sketch(uses[minor]), institution_sketch(uses[major])});
  }
  return table;
}

}  // namespace tiecast
