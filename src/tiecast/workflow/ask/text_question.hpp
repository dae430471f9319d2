// What the questions that start from a text have in common.
#pragma once

#include "tiecast/expertise/search.hpp"
#include "tiecast/input/texts.hpp"
#include "tiecast/workflow/predict.hpp"

namespace tiecast {

struct TextQuestion {
  /// Only `experts` asks about each by itself. The others join them.
  std::vector<NamedText> texts;
  std::vector<Filter> filters = {};
  /// Without one, texts are matched by their words.
  Encoder encoder = {};
};

/// Throws InputError unless the data has papers with any text.
Library library_for(const FittedModel& model, const TextQuestion& question, const Context& context);

/// The query of all the texts together. Throws InputError if nothing could match it.
Query joined_query(const TextQuestion& question, const Library& library);

/// Notes it if even the closest paper has little in common with the text.
void note_weak_match(const ExpertSearch& search, const Context& context);

Selection selection_for(const FittedModel& model, const TextQuestion& question);
/// Whether the filters that judge a single person let them be listed.
bool is_eligible(const Selection& selection, NodeId author);

/// The columns that say who a listed person is: whichever of last_year, institution and id the data
/// has.
class PersonColumns {
 public:
  explicit PersonColumns(const Dataset& data);
  void add_to(Columns& columns, const std::string& prefix = {}) const;
  void add_to(std::vector<Cell>& cells, NodeId author) const;

 private:
  Careers careers_;
  FieldColumn ids_;
};

/// To the digits that mean anything.
double rounded(double value, int digits);

}  // namespace tiecast
