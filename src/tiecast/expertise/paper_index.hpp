#pragma once

#include <cstdint>
#include <optional>

#include "tiecast/graph/dataset.hpp"

namespace tiecast {

class ModelReader;
class ModelWriter;

/// The papers' terms as TF-IDF vectors of unit length, both by paper and by term. Papers above the
/// largest team are left out, since they say little about any one author.
struct PaperIndex {
  struct Posting {
    PaperId paper;
    float weight;
  };

  /// `data` must have a corpus.
  static PaperIndex build(const Dataset& data, const Context& context);
  void save(const ModelWriter& file) const;
  /// Nothing if the file has none that this version can use.
  static std::optional<PaperIndex> load(const ModelReader& file);

  /// The term with this hash of a Vocabulary.
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash) const;
  /// What a term weighs, before the vector is scaled, if it comes `count` times in a text and is in
  /// so many papers.
  [[nodiscard]] float weight(bool pair, std::uint32_t count, std::size_t papers) const;

  /// Of each term's key, rising. A term's number is its place here.
  SharedArray<std::uint64_t> hashes;
  /// By term, in the order of the papers.
  Lists<Posting> postings;
  /// By term, how many papers have it in the title or the keywords.
  SharedArray<std::uint32_t> headings;
  IdLists terms_of;
  /// By author.
  IdLists papers_of;
  /// What ages count from, or kNoYear.
  std::int32_t last_year = kNoYear;
};

}  // namespace tiecast
