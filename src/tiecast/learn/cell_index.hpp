#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/head.hpp"
#include "tiecast/base/lists.hpp"
#include "tiecast/learn/kernels.hpp"

namespace tiecast::learn {

/// Below this many rows, scoring all pairs is about as quick as building an index.
inline constexpr std::size_t kLeastIndexedRows = 8000;

/// Rows in cells of similar vectors, to find each row's best partners without scoring all others.
/// A cell's promise for a row is the mean of point · point + bonus over its members. That need only
/// resemble the true score: how far a search must go is measured.
class CellIndex {
 public:
  /// Writes the true score of a row with each target, or minus infinity for one that does not
  /// count. `worker` is as in parallel_for.
  using Score =
      FunctionRef<void(std::uint32_t row, RowIds targets, float* scores, unsigned worker)>;

  /// Indexes `rows` of `points`, which must outlive it. `bonus` is by row, or empty. Gives nothing
  /// where a search that finds 99% of the best ten would have to score most of the rows.
  static std::optional<CellIndex> build(const Matrix& points, RowIds rows,
                                        std::span<const float> bonus, Score score,
                                        const Context& context);

  /// The rows, cell by cell. Searches in this order find their targets in the cache.
  [[nodiscard]] RowIds rows() const { return cells_.items(); }

  /// One per thread.
  class Search {
   public:
    using Found = std::pair<float, std::uint32_t>;

    Search(const CellIndex& index, unsigned worker) : index_(&index), worker_(worker) {}

    /// The row's `count` best partners and their ties, in any order, until the next call. If
    /// `sure` is given, only that many of the best keep the search going.
    std::span<const Found> best(std::uint32_t row, std::size_t count, Score score,
                                std::size_t sure = 0);

   private:
    friend CellIndex;

    void start(std::uint32_t row, std::size_t count, std::size_t sure);
    /// Scores the cell at that place in the order of promise. Returns whether the search gained.
    bool visit(std::uint32_t row, std::size_t place, Score score);

    const CellIndex* index_;
    unsigned worker_;
    Matrix query_;
    Matrix products_;
    /// Promises and cells, of which the first `sorted_` are in order.
    std::vector<Found> cells_;
    std::size_t sorted_ = 0;
    Head head_;
    Head sure_head_;
    std::vector<float> scores_;
    std::vector<Found> found_;
  };

 private:
  CellIndex(const Matrix& points, RowIds rows, std::span<const float> bonus,
            const Context& context);

  /// Returns the share of all cells that a search then visits.
  double measure_patience(RowIds rows, Score score, const Context& context);

  const Matrix* points_;
  IdLists cells_;
  /// One column per cell.
  Matrix centers_;
  std::vector<float> bonus_;
  /// A search goes on for this many times the cells that it took to reach its last find.
  double patience_ = 0;
};

}  // namespace tiecast::learn
