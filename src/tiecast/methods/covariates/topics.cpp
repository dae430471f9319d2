#include <algorithm>
#include <cmath>
#include <iterator>

#include "tiecast/base/parallel.hpp"
#include "tiecast/graph/sparse_row.hpp"
#include "tiecast/methods/auto/terms.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"

namespace tiecast {
namespace {

/// Bounds the cost of a pair. An author of a few papers has fewer terms anyway.
constexpr std::size_t kTopicTerms = 48;

/// Each author's strongest terms, with the number of their papers that have them.
class TermCounts {
 public:
  explicit TermCounts(const Dataset& data)
      : terms_(forecaster::title_phrases(*data.corpus)),
        papers_of_(transpose(data.corpus->teams, data.author_count())),
        rarity_(terms_.size()) {
    for (const std::uint32_t term : terms_.of_row.items()) ++rarity_[term];
    for (double& papers : rarity_) {
      // A term of one paper could join only that paper's authors.
      papers = papers < 2 ? 0 : std::log1p(data.corpus->paper_count() / papers);
    }
    SparseRow sums(terms_.size());
    PairCovariate::Rows::Builder rows;
    std::vector<PairCovariate::Entry> row;
    for (NodeId u = 0; u < data.author_count(); ++u) {
      count(papers_of_[u], sums);
      row.clear();
      sums.drain([&](std::uint32_t term, double papers) {
        if (rarity_[term] > 0) row.push_back({term, papers});
      });
      std::ranges::sort(row, {}, [&](auto term) { return std::pair(-weight(term), term.id); });
      row.resize(std::min(row.size(), kTopicTerms));
      std::ranges::sort(row, {}, &PairCovariate::Entry::id);
      rows.add(row);
    }
    counts_ = std::move(rows).build();
  }

  [[nodiscard]] std::size_t term_count() const { return terms_.size(); }

  void count_joint(NodeId u, NodeId v, SparseRow& sums) const {
    std::vector<PaperId> joint;
    std::ranges::set_intersection(papers_of_[u], papers_of_[v], std::back_inserter(joint));
    count(joint, sums);
  }

  /// The author's vector of unit length, without the papers that `left_out` has counted.
  [[nodiscard]] std::vector<PairCovariate::Entry> profile(NodeId u,
                                                          const SparseRow& left_out) const {
    std::vector<PairCovariate::Entry> entries(counts_[u].begin(), counts_[u].end());
    double squares = 0;
    for (auto& [term, value] : entries) {
      value = weight({term, value - left_out[term]});
      squares += value * value;
    }
    for (auto& [term, value] : entries) value /= std::max(std::sqrt(squares), 1e-9);
    return entries;
  }

 private:
  void count(std::span<const PaperId> papers, SparseRow& sums) const {
    for (const PaperId paper : papers) {
      for (const std::uint32_t term : terms_.of_row[paper]) sums.add(term, 1);
    }
  }
  [[nodiscard]] double weight(PairCovariate::Entry term) const {
    return std::sqrt(term.value) * rarity_[term.id];
  }

  forecaster::Terms terms_;
  IdLists papers_of_;
  std::vector<double> rarity_;
  PairCovariate::Rows counts_;
};

}  // namespace

PairCovariate topic_likeness(const Dataset& data, const Context& context) {
  const TermCounts counts(data);
  const SparseRow none(counts.term_count());
  PairCovariate::Rows::Builder profiles;
  for (NodeId u = 0; u < data.author_count(); ++u) profiles.add(counts.profile(u, none));

  const IdLists& neighbors = data.graph.adjacency();
  std::vector<PairCovariate::Entry> linked(neighbors.items().size());
  std::vector<SparseRow> workers(worker_count(context), none);
  parallel_for(context, data.author_count(), 64, [&](auto begin, auto end, unsigned worker) {
    for (NodeId u = begin; u < end; ++u) {
      std::size_t at = neighbors.offsets()[u];
      for (const NodeId v : neighbors[u]) {
        counts.count_joint(u, v, workers[worker]);
        linked[at++] = {v, PairCovariate::product(counts.profile(u, workers[worker]),
                                                  counts.profile(v, workers[worker]))};
        workers[worker].clear();
      }
    }
  });
  return PairCovariate({neighbors.offsets(), std::move(linked)}, std::move(profiles).build());
}

}  // namespace tiecast
