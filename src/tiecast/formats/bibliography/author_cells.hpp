#pragma once

#include <string_view>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/records.hpp"

namespace tiecast {

/// Stands for the separator of names that have none, as in "Ana AdlerBo Brandt".
inline constexpr std::string_view kRunTogether = "\x01";

/// Splits at commas, but not at those in "Adler, A.", "Dunn, Jr." or "Cy Cole, PhD".
Fields split_at_commas(std::string_view cell);

/// Whether it has a surname and a given name, and is not just one of them.
bool is_whole_name(std::string_view name);

/// Learns from a table's first rows what stands between its authors.
class SeparatorSurvey {
 public:
  void add(std::string_view cell);
  /// For a cell that its source holds as a list.
  void add_list() { ++held_lists_; }
  /// ";", "|", "/", " and ", "\n", "," or kRunTogether: that which most cells use.
  [[nodiscard]] std::string_view separator() const;
  /// How many cells list several authors.
  [[nodiscard]] int lists() const;
  /// Whether the cells run on as in "Adler, Ana, Brandt, Bo", which may be two names or four.
  [[nodiscard]] bool ambiguous() const;
  /// Whether commas mostly stand between whole names, so that "Adler, Ana" is still one.
  [[nodiscard]] bool whole_names() const { return 2 * whole_lists_ > comma_lists_; }

 private:
  void add_commas(std::string_view text);

  int cells_ = 0;
  /// Cells that need no separator: lists, printed lists and those with East Asian marks.
  int held_lists_ = 0;
  int semicolons_ = 0;
  int bars_ = 0;
  int line_breaks_ = 0;
  int slashes_ = 0;
  int conjunctions_ = 0;
  int run_together_ = 0;
  /// Cells such as "Ana Adler, Bo Brandt", and such as "Adler, Ana".
  int comma_lists_ = 0;
  int whole_lists_ = 0;
  int inverted_names_ = 0;
  /// Cells that could be several surnames, each with a given name, and cells that could not.
  int paired_ = 0;
  int unpaired_ = 0;
};

/// Fills `names`, with an empty entry for each gap.
void split_authors(std::string_view cell, std::string_view separator, Fields& names);

/// Splits any of `names` that can only be several people, such as "Ana Adler and Bo Brandt".
void split_run_on_names(Fields& names);

/// PubMed's "Adler A, Brandt BC; Group on Tides, Reefs and Dunes." Only a person has initials.
void mark_pubmed_groups(PaperRecord& paper);

/// A name as tiecast shows it, with a database's id or an ORCID taken out of its brackets.
Spelling spelling_of_shown(std::string_view shown);
/// The form of the id tells its source, or else it may be any.
Spelling spelling_with_id(std::string_view name, std::string_view id);

/// For formats with one name in each field, into which some writers put a whole byline.
class JoinedNames {
 public:
  /// `separator` is the one that the user named, or empty.
  explicit JoinedNames(std::string_view separator) : separator_(separator) {}

  /// Takes in a field before any is split. Only others show that "Ana Adler, Di Dunn" is two.
  void learn(std::string_view field);
  /// `alone` says that the field is its record's only one.
  [[nodiscard]] Fields split(std::string_view field, bool alone) const;

 private:
  std::string_view separator_;
  int bylines_ = 0;
  int inverted_names_ = 0;
};

}  // namespace tiecast
