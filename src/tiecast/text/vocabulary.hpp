#pragma once

#include <string>
#include <vector>

#include "tiecast/base/interner.hpp"
#include "tiecast/graph/corpus.hpp"
#include "tiecast/text/hash_slots.hpp"
#include "tiecast/text/words.hpp"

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
  /// It stands for the key, and is the same in every release. That of a word is hash_text's.
  [[nodiscard]] std::uint64_t hash(std::uint32_t term) const { return hashes_[term]; }
  /// As it first came, in lower case.
  [[nodiscard]] std::string_view spelling(std::uint32_t term) const { return spellings_[term]; }
  Strings spellings() && { return std::move(spellings_).build(); }

 private:
  struct Word {
    /// A function word ends a phrase, and a vague one may be half of one.
    enum Kind : std::uint8_t { function, vague, telling };
    /// Its place in `written_` and `stems_`.
    std::uint32_t number = Interner::kAbsent;
    std::uint32_t term : 30 = kNoTerm;
    Kind kind : 2 = function;
  };
  struct Numbered {
    std::uint32_t number = Interner::kAbsent;
  };
  static constexpr std::uint32_t kNoTerm = (1U << 30) - 1;

  Word classify(std::string_view written);
  std::uint32_t pair_of(Word first, Word second, bool spaced);
  std::uint32_t add_term(std::uint64_t hash, std::string_view key, std::string_view spelling);

  HashSlots<Word> words_;
  Strings::Builder written_;
  Strings::Builder stems_;
  std::vector<std::uint64_t> stem_hashes_;

  HashSlots<Numbered> terms_;
  std::vector<std::uint64_t> hashes_;
  Strings::Builder keys_;
  Strings::Builder spellings_;

  // Scratch.
  std::string lowered_;
  std::vector<WrittenWord> found_;
  std::vector<std::uint64_t> word_hashes_;
  std::string key_;
  std::string spelling_;
};

}  // namespace tiecast
