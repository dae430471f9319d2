#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace tiecast {

/// What is known of a paper beside its authors and its year. The readers' records, the corpus, the
/// merging of duplicates, model files, paper lists and the options all follow kPaperFields.
enum class PaperField : std::uint8_t {
  title,
  venue,
  doi,
  keywords,
  other_institutions,
  other_countries,
  other_addresses,
  institutions,
  departments,
  countries,
  addresses,
  type,
  abstract,
  references,
  source_ids,
};

struct FieldSpec {
  enum Shape : std::uint8_t { text, list, list_by_author };
  /// What a paper gets from its duplicate records. Lists by author are those of the kept record.
  enum Merge : std::uint8_t { fill_gap, longest, unite };

  PaperField field;
  /// Its column in a paper list. Model files store it under this name, so it must not change.
  std::string_view name;
  Shape shape = text;
  /// The titles of its column in users' own tables, as column_key spells them.
  std::string_view keys;
  /// Of its option, "NAME-column". Without help there is no option.
  std::string_view help;
  Merge merge = fill_gap;
  /// Of a list by author: the field for entries that the source ties to none of them.
  std::optional<PaperField> unassigned;
};

/// In the order of PaperField, which is also that of a paper list's columns.
inline constexpr auto kPaperFields = std::to_array<FieldSpec>({
    {PaperField::title, "title", FieldSpec::text, "title papertitle articletitle documenttitle",
     "The paper's title"},
    {PaperField::venue, "venue", FieldSpec::text,
     "venue journal sourcetitle conference booktitle publicationtitle source",
     "The journal or conference"},
    {PaperField::doi, "doi", FieldSpec::text, "doi", "The DOI"},
    {PaperField::keywords, "keywords", FieldSpec::list, "keywords keyword authorkeywords tags",
     "The keywords"},
    {PaperField::other_institutions, "other institutions", FieldSpec::list, "otherinstitutions"},
    {PaperField::other_countries, "other countries", FieldSpec::list, "othercountries"},
    {PaperField::other_addresses, "other addresses", FieldSpec::list, "otheraddresses"},
    {.field = PaperField::institutions,
     .name = "institutions",
     .shape = FieldSpec::list_by_author,
     .keys = "institutions institution organizations organization organisation",
     .help = "The authors' institutions",
     .unassigned = PaperField::other_institutions},
    // One that is read from an address ends in its institution: "Dept Hist, Univ Oslo".
    {.field = PaperField::departments,
     .name = "departments",
     .shape = FieldSpec::list_by_author,
     .keys = "departments department",
     .help = "The authors' departments"},
    {.field = PaperField::countries,
     .name = "countries",
     .shape = FieldSpec::list_by_author,
     .keys = "countries country",
     .help = "The authors' countries",
     .unassigned = PaperField::other_countries},
    {.field = PaperField::addresses,
     .name = "addresses",
     .shape = FieldSpec::list_by_author,
     .keys = "affiliations affiliation addresses address",
     .help = "The authors' full addresses",
     .unassigned = PaperField::other_addresses},
    {PaperField::type, "type", FieldSpec::text, "documenttype publicationtype doctype type",
     "The document type, such as article or review"},
    {PaperField::abstract, "abstract", FieldSpec::text, "abstract", "The abstract",
     FieldSpec::longest},
    // Databases cite one work in different words, so a union would count it twice.
    {PaperField::references, "references", FieldSpec::list,
     "references citedreferences referencedworks", "The works that the paper cites",
     FieldSpec::longest},
    // What the sources call the paper. References may use any of these.
    {PaperField::source_ids, "source ids", FieldSpec::list, "sourceids", "", FieldSpec::unite},
});

static_assert([] {
  for (std::size_t i = 0; i < kPaperFields.size(); ++i) {
    if (static_cast<std::size_t>(kPaperFields[i].field) != i) return false;
  }
  return true;
}());

constexpr const FieldSpec& spec_of(PaperField field) {
  return kPaperFields[static_cast<std::size_t>(field)];
}

/// One value for each field.
template <class T>
class ByField {
 public:
  T& operator[](PaperField field) { return values_[static_cast<std::size_t>(field)]; }
  const T& operator[](PaperField field) const { return values_[static_cast<std::size_t>(field)]; }

 private:
  std::array<T, kPaperFields.size()> values_{};
};

class FieldSet {
 public:
  constexpr FieldSet() = default;
  constexpr FieldSet(std::initializer_list<PaperField> fields) {
    for (const PaperField field : fields) bits_ |= bit(field);
  }
  static constexpr FieldSet all() { return FieldSet(~std::uint64_t{0}); }

  [[nodiscard]] constexpr bool has(PaperField field) const { return (bits_ & bit(field)) != 0; }
  [[nodiscard]] constexpr bool meets(FieldSet other) const { return (bits_ & other.bits_) != 0; }
  constexpr FieldSet operator|(FieldSet other) const { return FieldSet(bits_ | other.bits_); }

 private:
  explicit constexpr FieldSet(std::uint64_t bits) : bits_(bits) {}
  static constexpr std::uint64_t bit(PaperField field) {
    return std::uint64_t{1} << static_cast<unsigned>(field);
  }

  std::uint64_t bits_ = 0;
};

}  // namespace tiecast
