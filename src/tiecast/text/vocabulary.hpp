#pragma once

#include <string>
#include <vector>

#include "tiecast/base/interner.hpp"
#include "tiecast/graph/corpus.hpp"

namespace tiecast {

inline constexpr FieldSet kTextFields{PaperField::title, PaperField::keywords,
                                      PaperField::abstract};

/// Numbers the terms of texts: words, and pairs of adjacent words. Words that any paper might have
/// are left out. Letter case, accents and plural endings are ignored.
class Vocabulary {
 public:
  using Terms = std::vector<std::uint32_t>;

  /// Appends them in order, with repeats. Words that no space parts always make pairs.
  void read(std::string_view text, bool pairs, Terms& terms);
  /// Those of the title and the keywords.
  void read_heading(const Corpus& corpus, PaperId paper, bool pairs, Terms& terms);
  /// Without any copyright line.
  void read_abstract(const Corpus& corpus, PaperId paper, Terms& terms);

  [[nodiscard]] std::uint32_t size() const { return keys_.size(); }
  /// A pair's has a space.
  [[nodiscard]] std::string_view key(std::uint32_t term) const { return keys_[term]; }
  /// As it first came, in lower case.
  [[nodiscard]] std::string_view spelling(std::uint32_t term) const { return spellings_[term]; }
  Strings spellings() && { return std::move(spellings_).build(); }

 private:
  struct Word {
    /// A function word ends a phrase, and a vague one may be half of one.
    enum Kind : std::uint8_t { function, vague, telling };
    Kind kind;
    std::uint32_t term = Interner::kAbsent;
  };

  std::uint32_t number(std::string_view word);
  std::uint32_t add_term(std::string_view key, FunctionRef<std::string()> spelling);

  Interner written_;
  /// Beside `written_`.
  std::vector<Word> words_;
  Strings::Builder stems_;

  Interner keys_;
  Strings::Builder spellings_;
  std::string lowered_;
  std::string pair_;
};

}  // namespace tiecast
