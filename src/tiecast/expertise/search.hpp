#pragma once

#include <limits>
#include <string>
#include <vector>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/expertise/likeness.hpp"
#include "tiecast/expertise/query.hpp"
#include "tiecast/expertise/recency.hpp"
#include "tiecast/graph/sparse_row.hpp"

namespace tiecast {

struct Expert {
  NodeId author;
  /// The logarithm of how well their work fits the text, in no fixed unit.
  double fit;
};

/// Matches one text at a time against the papers and their authors. One per thread.
class ExpertSearch {
 public:
  static constexpr std::size_t kAllPostings = std::numeric_limits<std::size_t>::max();

  /// The library must outlive the search.
  explicit ExpertSearch(const Library& library);

  /// All that follows is about this query. With a budget of postings, its commonest terms may be
  /// left out of the papers' likeness.
  void match(Query query, std::size_t budget = kAllPostings);
  [[nodiscard]] const Query& query() const { return query_; }

  /// The cosine of the text and the paper. With an encoder, what it exceeds the papers' mean by.
  [[nodiscard]] double likeness(PaperId paper) const { return likeness_[paper]; }
  /// Whether much of the text is in no paper, or even the closest paper has little of it.
  [[nodiscard]] bool weak() const;
  /// By author, a quick sum over the `papers` that are most alike.
  const SparseRow& relevance(std::size_t papers);
  /// Minus infinity for someone without a paper that is at all alike.
  double fit(NodeId author);
  /// The best of those who are allowed, in order.
  std::vector<Expert> best(std::size_t count, FunctionRef<bool(NodeId)> allowed);

  /// What a paper's age and the author's place in its byline leave of it.
  [[nodiscard]] double credit(PaperId paper, NodeId author) const;
  /// The text's most telling terms among those that the author uses.
  std::vector<std::string> phrases(NodeId author, std::size_t count);
  [[nodiscard]] std::vector<PaperId> closest_papers(NodeId author, std::size_t count) const;

 private:
  void match_terms(std::size_t budget);
  void match_vector();
  /// Fills `uses_`, and returns the author's number of papers, older ones counting less.
  double count_uses(NodeId author);
  [[nodiscard]] double language_fit(double papers) const;

  const Library& library_;
  const Corpus& corpus_;
  const PaperIndex& index_;
  Recency recency_;
  Recency slow_recency_;
  Query query_;
  Likeness likeness_;
  SparseRow relevance_;
  /// By term of the index, its place in the query plus 1, or 0.
  std::vector<std::uint32_t> places_;
  /// By term of the query: the author's papers with it, where old and long ones count less; what
  /// one of them adds to its likelihood; and its weight in their coverage of the text.
  std::vector<float> uses_;
  std::vector<float> surprise_;
  std::vector<float> stakes_;
  std::vector<std::uint32_t> scratch_;
};

}  // namespace tiecast
