// An inverted file over k-means cells. A search takes the cells in the order of their promise, and
// stops when they have long been fruitless. So a row with clear neighbours costs a few cells, and
// one without goes as far as it has to.
#include "tiecast/learn/cell_index.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/learn/products.hpp"

namespace tiecast::learn {
namespace {

// A find in the first cell must not end a search at once.
constexpr double kGraceCells = 2;

/// By place in `rows`: the nearest of the centres, which are rows too.
std::vector<std::uint32_t> nearest_centers(const Matrix& points, RowIds rows, const Matrix& centers,
                                           const Context& context) {
  constexpr std::size_t kBlock = 32;
  const Matrix columns = centers.transposed();
  std::vector<float> half_squares(centers.rows());
  for (std::size_t c = 0; c < centers.rows(); ++c)
    half_squares[c] = std::inner_product(centers[c], centers[c + 1], centers[c], 0.0F) / 2;
  std::vector<std::uint32_t> nearest(rows.size());
  parallel_for(context, rows.size(), 16 * kBlock,
               [&](std::size_t begin, std::size_t end, unsigned) {
                 Matrix block(kBlock, points.columns());
                 Matrix products(kBlock, centers.rows());
                 for (std::size_t first = begin; first < end; first += kBlock) {
                   const std::size_t count = std::min(kBlock, end - first);
                   for (std::size_t i = 0; i < count; ++i)
                     std::ranges::copy(points.row(rows[first + i]), block[i]);
                   multiply_rows(block, columns, 0, count, products);
                   for (std::size_t i = 0; i < count; ++i) {
                     float best = -std::numeric_limits<float>::infinity();
                     for (std::uint32_t c = 0; c < centers.rows(); ++c) {
                       if (products[i][c] - half_squares[c] <= best) [[likely]]
                         continue;
                       best = products[i][c] - half_squares[c];
                       nearest[first + i] = c;
                     }
                   }
                 }
               });
  return nearest;
}

/// Leaves out the empty ones.
IdLists cells_of(RowIds rows, std::span<const std::uint32_t> nearest, std::size_t count) {
  std::vector<std::vector<std::uint32_t>> members(count);
  for (std::size_t i = 0; i < rows.size(); ++i) members[nearest[i]].push_back(rows[i]);
  IdLists::Builder cells;
  for (const std::vector<std::uint32_t>& cell : members) {
    if (!cell.empty()) cells.add(cell);
  }
  return std::move(cells).build();
}

Matrix centers_of(const Matrix& points, const IdLists& cells) {
  Matrix centers(cells.size(), points.columns());
  std::vector<float> weights;
  for (std::size_t c = 0; c < cells.size(); ++c) {
    weights.assign(cells.size_of(c), 1.0F / static_cast<float>(cells.size_of(c)));
    weighted_sum(points, cells[c], weights.data(), centers[c]);
  }
  return centers;
}

}  // namespace

CellIndex::CellIndex(const Matrix& points, RowIds rows, std::span<const float> bonus,
                     const Context& context)
    : points_(&points) {
  // More cells or rounds did not shorten the searches enough to repay them, in trials.
  constexpr double kCellsPerRoot = 4;
  constexpr int kRounds = 3;
  std::vector<std::uint32_t> seeds(rows.begin(), rows.end());
  Random(context.seed, "cells").shuffle(seeds);
  seeds.resize(std::min<std::size_t>(rows.size(), kCellsPerRoot * std::sqrt(rows.size())));
  Matrix centers(seeds.size(), points.columns());
  for (std::size_t c = 0; c < seeds.size(); ++c)
    std::ranges::copy(points.row(seeds[c]), centers[c]);
  Progress progress(context, "Indexing vectors", kRounds);
  for (int round = 0; round < kRounds; ++round) {
    cells_ = cells_of(rows, nearest_centers(points, rows, centers, context), centers.rows());
    centers = centers_of(points, cells_);
    progress.advance();
  }
  centers_ = centers.transposed();
  bonus_.resize(cells_.size());
  for (std::size_t c = 0; c < cells_.size() && !bonus.empty(); ++c) {
    for (const std::uint32_t row : cells_[c]) bonus_[c] += bonus[row] / cells_.size_of(c);
  }
}

std::optional<CellIndex> CellIndex::build(const Matrix& points, RowIds rows,
                                          std::span<const float> bonus, Score score,
                                          const Context& context) {
  // A pair costs a search about twice what it costs a block of rows.
  constexpr double kLargestShare = 0.4;
  if (rows.size() < kLeastIndexedRows) return std::nullopt;
  CellIndex index(points, rows, bonus, context);
  if (index.measure_patience(rows, score, context) > kLargestShare) return std::nullopt;
  return index;
}

// Some rows are searched to the end. Each of their best partners shows what patience it took.
double CellIndex::measure_patience(RowIds rows, Score score, const Context& context) {
  constexpr std::size_t kSample = 400;
  std::vector<std::vector<std::size_t>> fruitful(kSample);
  std::vector<std::vector<double>> needed(kSample);
  parallel_for(context, kSample, 8, [&](std::size_t begin, std::size_t end, unsigned worker) {
    Search search(*this, worker);
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t row = rows[i * rows.size() / kSample];
      search.start(row, kCheckedHead, kCheckedHead);
      // Beside the search's finds: minus the score, and the patience so far.
      std::vector<std::pair<float, double>> finds;
      double patience = 0;
      for (std::size_t place = 0; place < cells_.size(); ++place) {
        if (!search.visit(row, place, score)) continue;
        const double last = fruitful[i].empty() ? 0 : static_cast<double>(fruitful[i].back());
        patience = std::max(patience, static_cast<double>(place) / (last + kGraceCells));
        fruitful[i].push_back(place);
        while (finds.size() < search.found_.size())
          finds.emplace_back(-search.found_[finds.size()].first, patience);
      }
      std::ranges::sort(finds);
      for (std::size_t k = 0; k < std::min(kCheckedHead, finds.size()); ++k)
        needed[i].push_back(finds[k].second);
    }
  });
  std::vector<double> all{1};
  for (const std::vector<double>& own : needed) all.insert(all.end(), own.begin(), own.end());
  std::ranges::sort(all, std::greater());
  patience_ = std::max(2.0, all[static_cast<std::size_t>(kMostMissedInSample * all.size())]);

  double visits = 0;
  for (const std::vector<std::size_t>& places : fruitful) {
    double limit = patience_ * kGraceCells;
    for (const std::size_t place : places) {
      if (static_cast<double>(place) <= limit) limit = patience_ * (place + kGraceCells);
    }
    visits += std::min(1.0, limit / cells_.size());
  }
  return visits / kSample;
}

std::span<const CellIndex::Search::Found> CellIndex::Search::best(std::uint32_t row,
                                                                  std::size_t count, Score score,
                                                                  std::size_t sure) {
  start(row, count, sure == 0 ? count : sure);
  double limit = index_->patience_ * kGraceCells;
  for (std::size_t place = 0; place < cells_.size(); ++place) {
    if (static_cast<double>(place) > limit && found_.size() >= count) break;
    if (visit(row, place, score)) limit = index_->patience_ * (place + kGraceCells);
  }
  std::erase_if(found_, [&](const Found& find) { return find.first < head_.floor(); });
  return found_;
}

void CellIndex::Search::start(std::uint32_t row, std::size_t count, std::size_t sure) {
  const Matrix& points = *index_->points_;
  query_.reshape(1, points.columns());
  products_.reshape(1, index_->cells_.size());
  std::ranges::copy(points.row(row), query_[0]);
  multiply_rows(query_, index_->centers_, 0, 1, products_);
  cells_.resize(index_->cells_.size());
  for (std::uint32_t c = 0; c < cells_.size(); ++c)
    cells_[c] = {products_[0][c] + index_->bonus_[c], c};
  sorted_ = 0;
  head_.start(count, std::numeric_limits<float>::lowest());
  sure_head_.start(sure);
  found_.clear();
}

bool CellIndex::Search::visit(std::uint32_t row, std::size_t place, Score score) {
  if (place == sorted_) {
    sorted_ = std::min(cells_.size(), std::max<std::size_t>(16, 4 * sorted_));
    const auto better = [](const Found& a, const Found& b) { return a.first > b.first; };
    if (place == 0) {
      std::partial_sort(cells_.begin(), cells_.begin() + sorted_, cells_.end(), better);
    } else {
      std::nth_element(cells_.begin() + place, cells_.begin() + sorted_ - 1, cells_.end(), better);
      std::sort(cells_.begin() + place, cells_.begin() + sorted_, better);
    }
  }
  const RowIds targets = index_->cells_[cells_[place].second];
  scores_.resize(std::max(scores_.size(), targets.size()));
  score(row, targets, scores_.data(), worker_);
  // Most cells have nothing to offer, which vector code can tell.
  const float floor =
      std::nextafter(static_cast<float>(head_.floor()), std::numeric_limits<float>::lowest());
  std::uint32_t contenders = 0;
  for (std::size_t i = 0; i < targets.size(); ++i) contenders += scores_[i] >= floor ? 1 : 0;
  if (contenders == 0) return false;
  bool changed = false;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (scores_[i] < head_.floor()) continue;
    found_.emplace_back(scores_[i], targets[i]);
    head_.add(scores_[i]);
    changed = sure_head_.add(scores_[i]) || changed;
  }
  return changed;
}

}  // namespace tiecast::learn
