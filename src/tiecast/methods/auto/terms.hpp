#pragma once

#include "tiecast/graph/corpus.hpp"

namespace tiecast::forecaster {

/// Papers or authorships as sets of numbered terms.
struct Terms {
  IdLists of_row;
  /// How each term is shown.
  Strings spelling;

  [[nodiscard]] std::size_t size() const { return spelling.size(); }
};

/// Each paper's keywords, and the words and pairs of adjacent words in its title and keywords.
/// Words that any paper might have are left out, and plural endings are ignored.
Terms title_phrases(const Corpus& corpus);
/// The words of the title, the keywords and the abstract, less any copyright line.
Terms text_words(const Corpus& corpus);
/// The items of a field, whatever their letter case. A text is cut at semicolons.
Terms field_items(const Corpus& corpus, PaperField field);

}  // namespace tiecast::forecaster
