#include "tiecast/identity/institutions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "tiecast/formats/bibliography/affiliations.hpp"
#include "tiecast/formats/names.hpp"
#include "tiecast/identity/affiliation_reading.hpp"
#include "tiecast/identity/institution_variants.hpp"

namespace tiecast {
namespace {

constexpr std::uint32_t kNoName = Interner::kAbsent;

template <class T>
void keep_distinct(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

void add_new(std::string_view item, Fields& items) {
  if (!item.empty() && std::ranges::find(items, item) == items.end()) items.push_back(item);
}

/// The most used of some spellings, and of those the one with lower-case letters and accents.
std::string_view usual_spelling(const std::map<std::string_view, std::size_t>& uses) {
  return std::ranges::max_element(uses, {},
                                  [](const auto& entry) {
                                    return std::tuple(std::ranges::any_of(entry.first, is_lower),
                                                      entry.second, entry.first);
                                  })
      ->first;
}

/// Variants by falling use, and which of them each affiliation names.
struct VariantList {
  std::vector<InstitutionVariant> variants;
  std::vector<std::string> keys;
  std::vector<std::vector<std::uint32_t>> of_affiliation;
};

/// `authors` has, for each affiliation, the spellings that give it.
VariantList list_variants(const std::vector<Affiliation>& read, const IdLists& authors,
                          bool exact) {
  struct Draft {
    InstitutionVariant variant;
    std::map<std::string_view, std::size_t> spellings;
    std::vector<std::pair<std::uint32_t, std::size_t>> places;
  };
  std::map<std::string, Draft> drafts;
  VariantList list{.of_affiliation = std::vector<std::vector<std::uint32_t>>(read.size())};
  for (std::uint32_t a = 0; a < read.size(); ++a) {
    list.of_affiliation[a].resize(read[a].institutions.size());
    for (std::size_t i = 0; i < read[a].institutions.size(); ++i) {
      const std::string_view written = read[a].institutions[i];
      InstitutionVariant variant{.name = InstitutionName(written), .country = read[a].country};
      if (i == 0) std::tie(variant.site, variant.id) = std::tie(read[a].site, read[a].id);
      const std::string name =
          exact || variant.name.words().empty() ? std::string(written) : variant.name.key();
      const std::string key = variant.id.empty() ? fmt::format("{}\n{}\n{}", name, variant.country,
                                                               fold_text(variant.site))
                                                 : fmt::format("\n{}", variant.id);
      Draft& draft = drafts.try_emplace(key, Draft{variant}).first->second;
      InstitutionVariant& known = draft.variant;
      known.site = std::max(known.site, variant.site);
      known.country = std::max(known.country, variant.country);
      known.uses += authors.size_of(a);
      draft.spellings[written] += authors.size_of(a);
      draft.places.emplace_back(a, i);
      std::ranges::copy(authors[a], std::back_inserter(known.authors));
      if (!read[a].town.empty()) known.towns.push_back(read[a].town);
      for (const std::string_view part : i == 0 ? read[a].parts : Fields())
        known.parts.emplace_back(InstitutionName(part).key(), read[a].town);
    }
  }
  std::vector<std::pair<const std::string, Draft>*> order;
  order.reserve(drafts.size());
  for (auto& entry : drafts) order.push_back(&entry);
  std::ranges::stable_sort(order, std::greater(),
                           [](auto* entry) { return entry->second.variant.uses; });
  for (auto* entry : order) {
    auto& [variant, spellings, places] = entry->second;
    for (const auto& [a, i] : places) list.of_affiliation[a][i] = list.variants.size();
    variant.shown = usual_spelling(spellings);
    variant.name = InstitutionName(variant.shown);
    keep_distinct(variant.authors);
    keep_distinct(variant.towns);
    keep_distinct(variant.parts);
    list.variants.push_back(std::move(variant));
    list.keys.push_back(entry->first);
  }
  return list;
}

/// For each variant that leads an institution, a name that no other has.
std::vector<std::string> distinct_names(const std::vector<InstitutionVariant>& variants,
                                        const std::vector<std::uint32_t>& leader, bool exact) {
  std::vector<std::string> names(variants.size());
  // An acronym that is used more than its full name shows for it.
  for (std::uint32_t v = 0; v < variants.size(); ++v) {
    const bool usual = variants[v].name.is_acronym() && variants[leader[v]].id.empty();
    if (names[leader[v]].empty() && (usual || leader[v] == v)) names[leader[v]] = variants[v].shown;
  }
  const auto key_of = [&](std::uint32_t v) {
    return exact ? names[v] : InstitutionName(names[v]).key();
  };
  std::unordered_map<std::string, int> bearers;
  for (std::uint32_t v = 0; v < variants.size(); ++v) bearers[key_of(v)] += leader[v] == v ? 1 : 0;
  std::unordered_map<std::string, int> taken;
  for (std::uint32_t v = 0; v < variants.size(); ++v) {
    if (leader[v] != v) continue;
    const InstitutionVariant& variant = variants[v];
    const std::string key = key_of(v);
    const bool bare_unit = rank_of_body(variant.shown) == Address::department ||
                           is_one_of(key.substr(0, key.find(' ')), "institute center laboratory");
    if (!variant.site.empty() && (bearers[key] > 1 || bare_unit)) {
      names[v] += ", " + variant.site;
    } else if (taken[key]++ > 0 && !variant.country.empty()) {
      names[v] += fmt::format(" ({})", variant.country);
    }
  }
  return names;
}

}  // namespace

Institutions::Institutions(const PaperStore& store, std::span<const PaperId> papers,
                           Options options, const Context& context)
    : store_(store), options_(std::move(options)) {
  gather(papers);
  places_.resize(written_.size());
  if (options_.as_written) {
    for (std::uint32_t w = 0; w < written_.size(); ++w)
      places_[w].institutions = {names_.intern(written_[w])};
    return;
  }
  std::vector<Affiliation> read = read_affiliations(written_, context);
  drop_people(papers, read);
  name_institutions(papers, read);
  name_departments(read);
  for (std::uint32_t w = 0; w < written_.size(); ++w)
    places_[w].country = corrected(read[w].country);
  read_separate_addresses(papers, context);
}

void Institutions::gather(std::span<const PaperId> papers) {
  const auto number_rows = [&](PaperField field, bool by_author) {
    const FieldColumn::Builder& column = store_[field];
    if (column.empty()) return IdLists();
    std::vector<std::uint64_t> offsets(1 + (by_author ? store_.mentions.size() : store_.size()));
    std::vector<std::uint32_t> numbers;
    std::string_view last;
    for (const PaperId paper : papers) {
      const std::uint64_t end = by_author ? store_.offsets[paper + 1] : paper + 1;
      for (std::uint64_t row = by_author ? store_.offsets[paper] : paper; row < end; ++row) {
        for (const std::string_view item : column.items(row))
          numbers.push_back(std::exchange(last, item) == item ? numbers.back()
                                                              : written_.intern(item));
        offsets[row + 1] = column.items(row).size();
      }
    }
    std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
    return IdLists(std::move(offsets), std::move(numbers));
  };
  by_mention_ = number_rows(PaperField::institutions, true);
  by_paper_ = number_rows(PaperField::other_institutions, false);
}

// Some sources put the author's own name where the affiliation is missing.
void Institutions::drop_people(std::span<const PaperId> papers,
                               std::vector<Affiliation>& read) const {
  std::vector<bool> bare(read.size());
  for (std::size_t w = 0; w < read.size(); ++w) {
    const Fields& names = read[w].institutions;
    bare[w] =
        read[w].id.empty() && !names.empty() && contains(names[0], " ") && !rank_of_body(names[0]);
  }
  if (std::ranges::count(bare, true) == 0) return;
  const auto key_of = [](std::string_view name, NameStyle style) {
    return fold_name(name, style).key;
  };
  for (const PaperId paper : papers) {
    for (std::uint64_t m = store_.offsets[paper]; m < store_.offsets[paper + 1]; ++m) {
      for (const std::uint32_t w : written_by(m)) {
        if (!bare[w]) continue;
        const Spelling author = store_.spelling(store_.mentions[m]);
        if (!compatible_names(key_of(read[w].institutions[0], NameStyle::natural),
                              key_of(author.name, author.style)))
          continue;
        read[w].institutions.clear();
        bare[w] = false;
      }
    }
  }
}

void Institutions::name_institutions(std::span<const PaperId> papers,
                                     const std::vector<Affiliation>& read) {
  // An affiliation that is tied to no author counts for the first.
  std::vector<std::uint64_t> offsets(written_.size() + 2);
  std::vector<std::uint32_t> spellings(by_mention_.items().size() + by_paper_.items().size());
  const auto for_each_use = [&](const auto& visit) {
    if (spellings.empty()) return;
    for (const PaperId paper : papers) {
      for (std::uint64_t m = store_.offsets[paper]; m < store_.offsets[paper + 1]; ++m) {
        for (const std::uint32_t w : written_by(m)) visit(w, store_.mentions[m]);
        if (m > store_.offsets[paper] || by_paper_.empty()) continue;
        for (const std::uint32_t w : by_paper_[paper]) visit(w, store_.mentions[m]);
      }
    }
  };
  for_each_use([&](std::uint32_t w, std::uint32_t) { ++offsets[w + 2]; });
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  for_each_use(
      [&](std::uint32_t w, std::uint32_t author) { spellings[offsets[w + 1]++] = author; });
  offsets.pop_back();

  const bool exact = !options_.joins_variants;
  const auto [variants, keys, of_affiliation] =
      list_variants(read, {std::move(offsets), std::move(spellings)}, exact);
  std::vector<std::uint32_t> leader(variants.size());
  std::iota(leader.begin(), leader.end(), 0);
  if (!exact && options_.training == nullptr)
    leader = join_institution_variants(variants, options_.apart);
  const std::vector<std::string> shown = distinct_names(variants, leader, exact);
  std::vector<std::uint32_t> number(variants.size());
  for (std::uint32_t v = 0; v < variants.size(); ++v) {
    // The same name, where one side does not say in which country.
    const std::string anywhere = variants[v].site.empty() && variants[v].id.empty()
                                     ? keys[v].substr(0, keys[v].find('\n')) + "\n\n"
                                     : keys[v];
    variants_.emplace(variants[v].shown, variants[leader[v]].shown);
    std::string_view name = shown[leader[v]];
    variants_.emplace(name, name);
    if (options_.replacement && !options_.replacement(name) &&
        options_.replacement(variants[v].shown))
      name = variants[v].shown;
    number[v] = corrected(name);
    if (const Institutions* known = options_.training) {
      const auto same = known->by_variant_.find(keys[v]);
      if (same != known->by_variant_.end())
        number[v] = same->second == kNoName ? kNoName : names_.intern(known->names_[same->second]);
    }
    by_variant_[keys[v]] = number[v];
    by_variant_.try_emplace(anywhere, number[v]);
  }
  for (std::uint32_t w = 0; w < written_.size(); ++w) {
    for (const std::uint32_t v : of_affiliation[w]) {
      if (number[v] != kNoName) places_[w].institutions.push_back(number[v]);
    }
  }
}

void Institutions::name_departments(const std::vector<Affiliation>& read) {
  std::map<std::pair<std::uint32_t, std::string>, std::map<std::string_view, std::size_t>>
      spellings;
  std::vector<const std::map<std::string_view, std::size_t>*> of_affiliation(read.size());
  for (std::size_t w = 0; w < read.size(); ++w) {
    if (read[w].parts.empty() || places_[w].institutions.empty()) continue;
    // Abbreviated words are cut alike.
    constexpr std::size_t kStem = 4;
    std::vector<std::string> words = InstitutionName(read[w].parts[0]).words();
    std::string key;
    std::ranges::sort(words);
    for (const std::string& word : words) key.append(word, 0, kStem) += ' ';
    auto& uses = spellings[{places_[w].institutions[0], key}];
    ++uses[read[w].parts[0]];
    of_affiliation[w] = &uses;
  }
  for (std::size_t w = 0; w < read.size(); ++w) {
    if (of_affiliation[w] == nullptr) continue;
    places_[w].department = corrected(fmt::format("{}, {}", usual_spelling(*of_affiliation[w]),
                                                  names_[places_[w].institutions[0]]));
  }
}

void Institutions::read_separate_addresses(std::span<const PaperId> papers,
                                           const Context& context) {
  const FieldColumn::Builder& column = store_[PaperField::addresses];
  Interner packed;
  for (const PaperId paper : column.empty() ? papers.first(0) : papers) {
    for (std::uint64_t m = store_.offsets[paper]; m < store_.offsets[paper + 1]; ++m) {
      const auto own = written_by(m);
      if (!own.empty() && contains(WrittenInstitution::unpack(written_[own[0]]).address, ","))
        continue;
      for (const std::string_view address : column.items(m)) {
        if (addresses_.intern(address) == packed.size())
          packed.intern(WrittenInstitution{.address = address}.packed());
      }
    }
  }
  for (const Affiliation& read : read_affiliations(packed, context)) {
    Place& place = address_places_.emplace_back(Place{.country = corrected(read.country)});
    if (!read.parts.empty())
      place.department = corrected(fmt::format("{}, {}", read.parts[0], read.institutions[0]));
  }
}

bool Institutions::knows(std::string_view name) const {
  const auto next = variants_.lower_bound({std::string(name), ""});
  return next != variants_.end() && next->first == name;
}

std::uint32_t Institutions::corrected(std::string_view name) {
  if (options_.replacement) name = options_.replacement(name).value_or(name);
  return name.empty() ? kNoName : names_.intern(name);
}

std::span<const std::uint32_t> Institutions::written_by(std::uint64_t mention) const {
  return by_mention_.empty() ? std::span<const std::uint32_t>() : by_mention_[mention];
}

bool Institutions::has(PaperField field) const {
  const auto any = [&](std::uint32_t Place::* part) {
    const auto given = [&](const Place& place) { return place.*part != kNoName; };
    return std::ranges::any_of(places_, given) || std::ranges::any_of(address_places_, given);
  };
  if (!store_[field].empty()) return true;
  if (field == PaperField::departments) return any(&Place::department);
  if (field == PaperField::institutions) return !by_paper_.empty();
  return field != PaperField::other_institutions && any(&Place::country);
}

void Institutions::list_places(PaperField field, std::span<const std::uint32_t> written,
                               Fields& items) const {
  for (const std::uint32_t w : written) {
    const Place& place = places_[w];
    if (field == PaperField::institutions || field == PaperField::other_institutions) {
      for (const std::uint32_t number : place.institutions) add_new(names_[number], items);
      continue;
    }
    const std::uint32_t number =
        field == PaperField::departments ? place.department : place.country;
    if (number != kNoName) add_new(names_[number], items);
  }
}

void Institutions::list_stored(PaperField field, std::size_t row, Fields& items) const {
  for (const std::string_view item : store_[field].items(row))
    add_new(options_.replacement ? options_.replacement(item).value_or(item) : item, items);
}

void Institutions::list(PaperField field, std::size_t row, Fields& items) const {
  const bool institution =
      field == PaperField::institutions || field == PaperField::other_institutions;
  if (!institution && !store_[field].items(row).empty()) return list_stored(field, row, items);
  if (spec_of(field).shape != FieldSpec::list_by_author) {
    if (!by_paper_.empty()) list_places(field, by_paper_[row], items);
    return;
  }
  list_places(field, written_by(row), items);
  if (!institution && !address_places_.empty()) {
    for (const std::string_view address : store_[PaperField::addresses].items(row)) {
      const std::uint32_t known = addresses_.find(address);
      if (known == kNoName) continue;
      const Place& place = address_places_[known];
      const std::uint32_t number =
          field == PaperField::departments ? place.department : place.country;
      if (number != kNoName) add_new(names_[number], items);
    }
  }
  if (!written_by(row).empty() || by_paper_.empty() || options_.as_written) return;
  // Where all of a paper's addresses agree, that holds for each of its authors.
  Fields common;
  list_places(field,
              by_paper_[std::ranges::upper_bound(store_.offsets, row) - store_.offsets.begin() - 1],
              common);
  if (common.size() == 1) add_new(common[0], items);
}

}  // namespace tiecast
