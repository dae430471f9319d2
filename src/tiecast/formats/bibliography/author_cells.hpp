#pragma once

#include <string_view>

#include "tiecast/base/scan.hpp"
#include "tiecast/formats/records.hpp"

namespace tiecast {

/// Splits at commas, but not at those in "Adler, A." or "Dunn, Jr.".
Fields split_at_commas(std::string_view cell);

/// Learns from a table's first rows what stands between its authors.
class SeparatorSurvey {
 public:
  void add(std::string_view cell);
  /// For a cell that its source holds as a list.
  void add_list() { ++semicolons_; }
  /// ";", "|", " and ", "\n" or ",". Empty where no cell lists several authors.
  [[nodiscard]] std::string_view separator() const;
  /// How many cells list several authors in that way.
  [[nodiscard]] int lists() const;
  /// Whether the cells run on as in "Adler, Ana, Brandt, Bo", which may be two names or four.
  [[nodiscard]] bool ambiguous() const { return paired_ > 0 && unpaired_ + semicolons_ == 0; }

 private:
  int semicolons_ = 0;
  int bars_ = 0;
  int line_breaks_ = 0;
  int conjunctions_ = 0;
  /// Cells such as "Ana Adler, Bo Brandt", and such as "Adler, Ana".
  int comma_lists_ = 0;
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

/// For formats with one name in each field, into which some writers put a whole byline.
Fields split_joined_names(Fields fields);

}  // namespace tiecast
