#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tiecast/expertise/paper_index.hpp"

namespace tiecast {

/// Rows of unit length, or of zeros.
struct TextVectors {
  std::size_t width = 0;
  SharedArray<float> values = {};

  std::span<const float> operator[](std::size_t row) const {
    return values.slice(row * width, (row + 1) * width);
  }
};

/// A text, as the terms that it shares with the papers.
struct Query {
  struct Term {
    std::uint32_t number;
    /// Its part of the text's vector, which has unit length with the unknown words.
    float weight;
    /// How well it names one of the text's topics, for a reader.
    float salience;
    std::string key;
    std::string spelling;

    [[nodiscard]] bool pair() const { return key.find(' ') != std::string::npos; }
    /// Whether the two have a word in common.
    [[nodiscard]] bool overlaps(const Term& other) const;
  };

  Query() = default;
  Query(std::string_view text, const PaperIndex& index);

  std::vector<Term> terms;
  /// The words that no paper has, the most frequent first.
  std::vector<std::string> unknown;
  /// From an encoder, of unit length. It then decides which papers are alike.
  std::vector<float> vector;

  /// Throws InputError unless the row is as wide as those of the papers.
  void set_vector(const TextVectors& texts, std::size_t row, const TextVectors& papers);
  [[nodiscard]] bool empty() const { return terms.empty() && vector.empty(); }
  /// Why nothing can match an empty query of this text, as the end of a sentence.
  [[nodiscard]] std::string fault(std::string_view text) const;
};

/// A caller's own model of meaning. With `papers`, the texts are those of all papers, whose vectors
/// it may keep for later questions.
using Encoder = std::function<TextVectors(const std::vector<std::string>& texts, bool papers)>;

/// What texts are matched against. Copies share memory.
struct Library {
  /// It has a corpus.
  Dataset data;
  PaperIndex index;
  /// By paper. Empty without an encoder.
  TextVectors vectors = {};
};

/// A paper's title, keywords and abstract.
std::string text_of_paper(const Corpus& corpus, PaperId paper);

}  // namespace tiecast
