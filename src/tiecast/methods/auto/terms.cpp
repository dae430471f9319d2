#include "tiecast/methods/auto/terms.hpp"

#include <algorithm>

#include "tiecast/base/scan.hpp"
#include "tiecast/text/vocabulary.hpp"

namespace tiecast::forecaster {
namespace {

void end_row(Vocabulary::Terms& row, IdLists::Builder& rows) {
  std::ranges::sort(row);
  row.erase(std::unique(row.begin(), row.end()), row.end());
  rows.add(row);
  row.clear();
}

Terms terms_of_text(const Corpus& corpus, bool phrases) {
  Vocabulary vocabulary;
  IdLists::Builder rows;
  Vocabulary::Terms row;
  for (PaperId paper = 0; paper < corpus.paper_count(); ++paper) {
    vocabulary.read_heading(corpus, paper, phrases, row);
    if (!phrases) vocabulary.read_abstract(corpus, paper, row);
    // Two letters alone would make a poor reason.
    std::erase_if(row, [&](std::uint32_t term) { return vocabulary.key(term).size() == 2; });
    end_row(row, rows);
  }
  return {std::move(rows).build(), std::move(vocabulary).spellings()};
}

}  // namespace

Terms title_phrases(const Corpus& corpus) {
  return terms_of_text(corpus, true);
}

Terms text_words(const Corpus& corpus) {
  return terms_of_text(corpus, false);
}

Terms field_items(const Corpus& corpus, PaperField field) {
  const FieldSpec::Shape shape = spec_of(field).shape;
  const std::size_t rows =
      shape == FieldSpec::list_by_author ? corpus.teams.items().size() : corpus.paper_count();
  Interner keys;
  Strings::Builder spelling;
  IdLists::Builder lists;
  Vocabulary::Terms terms;
  std::string key;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::string_view rest : corpus[field].items(row)) {
      while (!rest.empty()) {
        const std::string_view item =
            trim(shape == FieldSpec::text ? take_until(rest, ';') : std::exchange(rest, {}));
        key = item;
        std::ranges::transform(key, key.begin(), to_lower);
        if (item.empty()) continue;
        terms.push_back(keys.intern(key));
        // Nobody is shown a reference, and there are millions.
        if (terms.back() == spelling.size())
          spelling.add(field == PaperField::references ? "" : item);
      }
    }
    end_row(terms, lists);
  }
  return {std::move(lists).build(), std::move(spelling).build()};
}

}  // namespace tiecast::forecaster
