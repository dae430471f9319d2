// Each variant joins at most one other, so a vague name can never tie two institutions together.

#include "tiecast/identity/institution_variants.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

#include "tiecast/formats/names.hpp"

namespace tiecast {
namespace {

// A variant is compared with the most used of those that resemble it, which bounds the work.
constexpr std::size_t kMostAlikeVariants = 50;

using Words = std::vector<std::string>;

template <class T>
std::size_t count_shared(const std::vector<T>& a, const std::vector<T>& b) {
  if (a.size() > b.size()) return count_shared(b, a);
  return std::ranges::count_if(a,
                               [&](const T& item) { return std::ranges::binary_search(b, item); });
}

/// Equal for names that differ in abbreviations and in the order of their words.
std::string stems_of(Words words) {
  for (std::string& word : words) word = without_umlauts(word).substr(0, 3);
  std::ranges::sort(words);
  return joined_words(words);
}

Words with_town(Words words, std::string_view town) {
  const InstitutionName place(town);
  std::ranges::copy(place.words(), std::back_inserter(words));
  return words;
}

bool is_college(std::string_view key) {
  return key.ends_with(" college") && !contains(key, "university");
}

class VariantJoiner {
 public:
  VariantJoiner(const std::vector<InstitutionVariant>& variants,
                const std::function<bool(std::string_view, std::string_view)>& apart)
      : variants_(variants), apart_(apart), parent_(variants.size()) {
    std::iota(parent_.begin(), parent_.end(), 0);
    for (std::uint32_t v = 0; v < variants.size(); ++v) {
      const InstitutionVariant& variant = variants[v];
      note(by_key_, variant.name.key(), v);
      note(by_stems_, stems_of(variant.name.words()), v);
      if (!variant.name.is_acronym()) {
        if (!variant.name.acronym().empty()) note(by_acronym_, variant.name.acronym(), v);
        if (variant.name.words().size() > 1) note(by_acronym_, variant.name.initials(), v);
      }
      for (const auto& [part, town] : variant.parts) {
        note(by_part_, joined_words(std::array{part, town}), v);
        if (is_college(part)) note(by_college_town_, town, v);
      }
    }
  }

  std::vector<std::uint32_t> run() && {
    for (const auto rule : {&VariantJoiner::join_campus, &VariantJoiner::join_same_words,
                            &VariantJoiner::join_acronym, &VariantJoiner::join_longer_name,
                            &VariantJoiner::join_part}) {
      for (std::uint32_t v = 0; v < variants_.size(); ++v) {
        if (parent_[v] == v && variants_[v].id.empty()) (this->*rule)(v);
      }
    }
    for (std::uint32_t v = 0; v < parent_.size(); ++v) parent_[v] = root(v);
    return std::move(parent_);
  }

 private:
  using Index = std::unordered_map<std::string, std::vector<std::uint32_t>>;

  static void note(Index& index, const std::string& key, std::uint32_t v) {
    std::vector<std::uint32_t>& list = index[key];
    if (list.size() < kMostAlikeVariants && (list.empty() || list.back() != v)) list.push_back(v);
  }

  [[nodiscard]] std::uint32_t root(std::uint32_t v) const {
    while (parent_[v] != v) v = parent_[v];
    return v;
  }

  /// Joins the most used of those under `key` that fits.
  template <class Fits>
  bool join_first(std::uint32_t v, const Index& index, const std::string& key, const Fits& fits) {
    const auto entry = index.find(key);
    if (entry == index.end()) return false;
    for (const std::uint32_t w : entry->second) {
      if (root(w) == v || !fits(variants_[w])) continue;
      if (apart_ && (apart_(variants_[v].shown, variants_[w].shown) ||
                     apart_(variants_[v].shown, variants_[root(w)].shown)))
        continue;
      parent_[v] = w;
      return true;
    }
    return false;
  }

  static bool in_one_country(const InstitutionVariant& a, const InstitutionVariant& b) {
    return a.country.empty() || b.country.empty() || a.country == b.country;
  }
  static bool in_one_town(const InstitutionVariant& a, const InstitutionVariant& b) {
    return in_one_country(a, b) && count_shared(a.towns, b.towns) > 0;
  }
  /// People move, so a few authors in common prove little.
  static bool share_staff(const InstitutionVariant& a, const InstitutionVariant& b) {
    constexpr std::size_t kOneIn = 4;
    const std::size_t shared = count_shared(a.authors, b.authors);
    return shared > 0 && kOneIn * shared >= std::min(a.authors.size(), b.authors.size());
  }
  static bool supported(const InstitutionVariant& a, const InstitutionVariant& b) {
    return in_one_town(a, b) || (in_one_country(a, b) && share_staff(a, b));
  }
  static bool outranks(const InstitutionVariant& a, const InstitutionVariant& b) {
    return !a.id.empty() || &a < &b;
  }

  /// "Univ Wisconsin" in Madison is "Univ Wisconsin Madison".
  void join_campus(std::uint32_t v) {
    const InstitutionVariant& own = variants_[v];
    if (own.site.empty()) return;
    const Words full = with_town(own.name.words(), own.site);
    join_first(v, by_stems_, stems_of(full), [&](const InstitutionVariant& other) {
      return in_one_country(own, other) &&
             std::ranges::equal(full, other.name.words(), alike_words);
    });
  }

  void join_same_words(std::uint32_t v) {
    const InstitutionVariant& own = variants_[v];
    const Words& words = own.name.words();
    join_first(v, by_stems_, stems_of(words), [&](const InstitutionVariant& other) {
      const Words& theirs = other.name.words();
      if (!outranks(other, own)) return false;
      if (words == theirs) {
        // Without a place, the name means its best-known bearer.
        if (own.site.empty() && other.site.empty() && in_one_country(own, other)) return true;
        if (own.site.empty() && in_one_country(own, other)) return other.uses > 2 * own.uses;
        // Campuses of one system write together, and are still two.
        if (!own.site.empty() && !other.site.empty() && words.front() == "university")
          return in_one_town(own, other);
        return share_staff(own, other) || (other.site.empty() && in_one_town(own, other));
      }
      // A town may be in its own language or in English: "Univ Roma" and "Univ Rome".
      const auto names_town = [&](const std::string& word) {
        return std::ranges::any_of(own.towns, [&](const std::string& town) {
          return town.compare(0, 3, word, 0, 3) == 0;
        });
      };
      const auto alike = [&](const std::string& a, const std::string& b) {
        return alike_words(a, b) ||
               (a.compare(0, 3, b, 0, 3) == 0 && names_town(a) && in_one_town(own, other));
      };
      if (!std::ranges::is_permutation(words, theirs, alike)) return false;
      if (!own.site.empty() && !other.site.empty()) return in_one_town(own, other);
      // Long names do not agree in every word by chance.
      constexpr std::size_t kLongName = 4;
      return supported(own, other) || (words.size() >= kLongName && in_one_country(own, other) &&
                                       std::ranges::equal(words, theirs, alike_words));
    });
  }

  void join_acronym(std::uint32_t v) {
    const InstitutionVariant& own = variants_[v];
    if (!own.name.is_acronym()) return;
    join_first(v, by_acronym_, own.name.acronym(), [&](const InstitutionVariant& other) {
      if (other.name.acronym() == own.name.acronym() && in_one_country(own, other)) return true;
      // A town has many bodies with the same two initials.
      return own.name.acronym().size() > 2 ? supported(own, other)
                                           : in_one_country(own, other) && share_staff(own, other);
    });
  }

  /// A name that holds another, with a unit, a town or a patron before or after it.
  void join_longer_name(std::uint32_t v) {
    const InstitutionVariant& own = variants_[v];
    const std::span<const std::string> words = own.name.words();
    // Longer names are sentences, and trying each cut would cost their square.
    constexpr std::size_t kLongestName = 20;
    for (std::size_t kept = words.size(); kept-- > 1 && words.size() <= kLongestName;) {
      for (const bool leads : {true, false}) {
        const auto core = leads ? words.first(kept) : words.last(kept);
        const auto rest = leads ? words.subspan(kept) : words.first(words.size() - kept);
        if (std::ranges::all_of(core, is_common_in_names)) continue;
        const auto fits = [&](const InstitutionVariant& other) {
          return in_one_country(own, other) && only_adds(rest, leads, own, other);
        };
        if (join_first(v, by_key_, joined_words(core), fits)) return;
      }
    }
  }

  static bool only_adds(std::span<const std::string> rest, bool after,
                        const InstitutionVariant& own, const InstitutionVariant& whole) {
    const std::string added = joined_words(rest);
    const bool university = rank_of_body(whole.shown) == Address::university;
    if (after && whole.site.empty() && std::ranges::binary_search(whole.towns, added) &&
        whole.towns.size() == 1)
      return true;
    if (!university && !whole.name.is_acronym()) return false;
    if (!whole.site.empty() && !supported(own, whole)) return false;
    const auto names_unit = [](const std::string& word) {
      return is_one_of(
          word, "department faculty school institute college center laboratory museum division");
    };
    const bool rival = std::ranges::count(rest, "university") > 0;
    if (std::ranges::any_of(rest, names_unit) && !rival && (after || rest.size() > 1))
      return whole.uses >= own.uses || supported(own, whole);
    return university && !after && rest.size() >= 2 &&
           std::ranges::none_of(rest, is_common_in_names) && share_staff(own, whole);
  }

  /// An institute or a college that other addresses of its town list under a university.
  void join_part(std::uint32_t v) {
    const InstitutionVariant& own = variants_[v];
    if (rank_of_body(own.shown).value_or(Address::institute) > Address::institute) return;
    const std::string key = own.name.key();
    for (const std::string& town : own.towns) {
      const auto fits = [&](const InstitutionVariant& other) {
        return other.uses > own.uses && in_one_town(own, other);
      };
      if (join_first(v, by_part_, joined_words(std::array{key, town}), fits)) return;
      if (is_college(key) && !contains(key, town) && join_first(v, by_college_town_, town, fits))
        return;
    }
  }

  const std::vector<InstitutionVariant>& variants_;
  const std::function<bool(std::string_view, std::string_view)>& apart_;
  std::vector<std::uint32_t> parent_;
  Index by_key_, by_stems_, by_acronym_, by_part_, by_college_town_;
};

}  // namespace

std::vector<std::uint32_t> join_institution_variants(
    const std::vector<InstitutionVariant>& variants,
    const std::function<bool(std::string_view, std::string_view)>& apart) {
  return VariantJoiner(variants, apart).run();
}

}  // namespace tiecast
