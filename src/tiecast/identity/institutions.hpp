#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/records.hpp"

namespace tiecast {

struct Affiliation;

/// The fields that a corpus takes from Institutions, and not from the records.
inline constexpr FieldSet kPlaceFields{PaperField::institutions, PaperField::other_institutions,
                                       PaperField::departments, PaperField::countries,
                                       PaperField::other_countries};

/// Which institution, department and country each affiliation of some papers is. Nothing depends
/// on the store's other papers, or on their order.
class Institutions {
 public:
  struct Options {
    bool joins_variants = true;
    /// For a list that tiecast wrote.
    bool as_written = false;
    /// A test side takes its names from here, and joins none itself.
    const Institutions* training = nullptr;
    /// The user's corrections, as in Thesaurus.
    std::function<std::optional<std::string_view>(std::string_view)> replacement = {};
    std::function<bool(std::string_view, std::string_view)> apart = {};
  };

  Institutions(const PaperStore& store, std::span<const PaperId> papers, Options options,
               const Context& context);

  /// Whether any row may have a value for this one of kPlaceFields.
  [[nodiscard]] bool has(PaperField field) const;
  /// Adds what `items` lacks of the values of a mention or, for the other fields, of a paper.
  void list(PaperField field, std::size_t row, Fields& items) const;

  /// A mention's affiliations as written, for the evidence on who is who.
  [[nodiscard]] std::span<const std::uint32_t> written_by(std::uint64_t mention) const;
  /// Those that are tied to none of a paper's authors.
  [[nodiscard]] std::span<const std::uint32_t> written_on(PaperId paper) const {
    return by_paper_.empty() ? std::span<const std::uint32_t>() : by_paper_[paper];
  }
  [[nodiscard]] std::string_view written(std::uint32_t number) const { return written_[number]; }
  [[nodiscard]] std::uint32_t written_count() const { return written_.size(); }

  /// Numbers of names, which are kAbsent where the affiliation has none.
  struct Place {
    std::vector<std::uint32_t> institutions;
    std::uint32_t department = Interner::kAbsent;
    std::uint32_t country = Interner::kAbsent;
  };
  [[nodiscard]] const Place& place(std::uint32_t written) const { return places_[written]; }
  [[nodiscard]] std::string_view name(std::uint32_t number) const { return names_[number]; }

  /// Each variant of a name, as it is usually written, and the variant that it was joined to.
  [[nodiscard]] const std::set<std::pair<std::string, std::string>>& variants() const {
    return variants_;
  }
  /// Whether some institution is written or shown in this way.
  [[nodiscard]] bool knows(std::string_view name) const;

 private:
  void gather(std::span<const PaperId> papers);
  void drop_people(std::span<const PaperId> papers, std::vector<Affiliation>& read) const;
  void name_institutions(std::span<const PaperId> papers, const std::vector<Affiliation>& read);
  void name_departments(const std::vector<Affiliation>& read);
  void read_separate_addresses(std::span<const PaperId> papers, const Context& context);
  void list_places(PaperField field, std::span<const std::uint32_t> written, Fields& items) const;
  void list_stored(PaperField field, std::size_t row, Fields& items) const;
  std::uint32_t corrected(std::string_view name);

  const PaperStore& store_;
  Options options_;
  Interner written_;
  /// Numbers in `written_`: by mention, and by paper for those that are tied to no author.
  IdLists by_mention_;
  IdLists by_paper_;
  std::vector<Place> places_;
  Interner names_;
  std::set<std::pair<std::string, std::string>> variants_;
  /// By a variant's name and place, and by its name alone: the number of its institution's name.
  std::unordered_map<std::string, std::uint32_t> by_variant_;

  /// Addresses that the source gives beside its own institutions, and what they say.
  Interner addresses_;
  std::vector<Place> address_places_;
};

}  // namespace tiecast
