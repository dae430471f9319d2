#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/learn/cell_index.hpp"
#include "tiecast/learn/kernels.hpp"
#include "tiecast/learn/tsne_forces.hpp"

namespace tiecast::learn {
namespace {

/// A squared distance at first, and an affinity later.
using NearRow = std::pair<float, std::uint32_t>;
using NearRows = std::vector<NearRow>;

float keep_nearest(NearRows& found, std::size_t count) {
  std::nth_element(found.begin(), found.begin() + (count - 1), found.end());
  found.resize(count);
  return found.back().first;
}

/// Distances leave out the row's own squared length, which changes neither order nor affinities.
void find_nearest(const Matrix& rows, RowIds all, std::span<const float> lengths, RowIds block,
                  std::size_t count, std::span<NearRows> found) {
  constexpr std::size_t kTile = 128;
  std::vector<float> products(block.size() * kTile);
  std::vector<float> limits(block.size(), std::numeric_limits<float>::infinity());
  for (std::size_t first = 0; first < all.size(); first += kTile) {
    const RowIds tile = all.subspan(first, std::min(kTile, all.size() - first));
    dot_products(rows, block, tile, products.data());
    for (std::size_t i = 0; i < block.size(); ++i) {
      const float* product = products.data() + i * tile.size();
      const float limit = limits[i];
      for (std::size_t j = 0; j < tile.size(); ++j) {
        const float distance = lengths[first + j] - 2 * product[j];
        if (distance < limit && tile[j] != block[i]) found[i].emplace_back(distance, tile[j]);
      }
      if (found[i].size() >= 2 * count) limits[i] = keep_nearest(found[i], count);
    }
  }
  for (NearRows& row : found) {
    keep_nearest(row, count);
    row.shrink_to_fit();
  }
}

/// Bisects for the Gaussian whose entropy over the neighbours is log(perplexity).
void distances_to_affinities(NearRows& row, double perplexity) {
  const double least = std::ranges::min(row).first;
  double mean = 0;
  for (const auto& [distance, id] : row) mean += (distance - least) / row.size();
  double precision = mean > 0 ? 2 / mean : 1;
  double low = 0;
  double high = 0;
  std::vector<double> weights(row.size());
  double total = 0;
  for (int step = 0; step < 50; ++step) {
    total = 0;
    double spread = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const double exponent = precision * (row[i].first - least);
      weights[i] = std::exp(-exponent);
      total += weights[i];
      spread += exponent * weights[i];
    }
    const double excess = std::log(total / perplexity) + spread / total;
    if (std::abs(excess) < 1e-4) break;
    (excess > 0 ? low : high) = precision;
    precision = high > 0 ? (low + high) / 2 : 2 * precision;
  }
  for (std::size_t i = 0; i < row.size(); ++i) {
    // Denormal numbers would slow the forces down many times over.
    row[i].first = weights[i] > 1e-12 ? static_cast<float>(weights[i] / total) : 0;
  }
}

SparseMatrix symmetric_sum(std::vector<NearRows>& near, std::size_t count) {
  for (std::uint32_t i = 0; i < near.size(); ++i) {
    for (std::size_t k = 0; k < count; ++k)
      near[near[i][k].second].emplace_back(near[i][k].first, i);
  }
  SparseMatrix sum;
  const float scale = 0.5F / near.size();
  for (std::uint32_t i = 0; i < near.size(); ++i) {
    std::ranges::sort(near[i], {}, &NearRow::second);
    for (const auto& [affinity, id] : near[i]) {
      if (sum.columns.size() == sum.offsets.back() || sum.columns.back() != id) {
        sum.columns.push_back(id);
        sum.values.push_back(0);
      }
      sum.values.back() += scale * affinity;
    }
    sum.columns.resize(padded(sum.columns.size()), i);
    sum.values.resize(sum.columns.size());
    sum.offsets.push_back(sum.columns.size());
  }
  return sum;
}

}  // namespace

SparseMatrix tsne_affinities(const Matrix& rows, double perplexity, const Context& context) {
  const std::size_t n = rows.rows();
  perplexity = std::max(1.0, std::min(perplexity, (n - 1) / 3.0));
  const std::size_t count = std::min<std::size_t>(n - 1, std::llround(3 * perplexity));
  std::vector<std::uint32_t> all(n);
  std::iota(all.begin(), all.end(), 0);
  std::vector<float> lengths(n);
  for (std::size_t i = 0; i < n; ++i) {
    lengths[i] = std::inner_product(rows[i], rows[i] + rows.columns(), rows[i], 0.0F);
  }
  // Half the squared distance, less the row's own part, with its sign turned.
  std::vector<float> bonus(n);
  for (std::size_t i = 0; i < n; ++i) bonus[i] = -lengths[i] / 2;
  const auto closeness = [&](std::uint32_t row, RowIds targets, float* scores, unsigned) {
    dot_products(rows, {&row, 1}, targets, scores);
    for (const std::uint32_t target : targets)
      *scores++ += target == row ? -std::numeric_limits<float>::infinity() : bonus[target];
  };
  const auto index = CellIndex::build(rows, all, bonus, closeness, context);
  if (index) {
    context.note(
        "The map takes each point's neighbours from an index, which finds about 99% of the nearest "
        "ten.");
  }

  std::vector<NearRows> near(n);
  Progress progress(context, "Finding similar vectors", n);
  parallel_for(context, n, 64, [&](std::size_t begin, std::size_t end, unsigned worker) {
    const RowIds block = (index ? index->rows() : RowIds(all)).subspan(begin, end - begin);
    if (index) {
      CellIndex::Search search(*index, worker);
      for (const std::uint32_t i : block) {
        // The farther neighbours have little weight, and others would serve as well.
        for (const auto& [score, other] : search.best(i, count, closeness, kCheckedHead))
          near[i].emplace_back(-2 * score, other);
        keep_nearest(near[i], count);
        near[i].shrink_to_fit();
      }
    } else {
      find_nearest(rows, all, lengths, block, count, std::span(near).subspan(begin, end - begin));
    }
    for (const std::uint32_t i : block) distances_to_affinities(near[i], perplexity);
    progress.advance(end - begin);
  });
  return symmetric_sum(near, count);
}

SparseMatrix link_affinities(const SparseMatrix& links) {
  std::vector<NearRows> near(links.rows());
  for (std::uint32_t i = 0; i < links.rows(); ++i) {
    const auto first = links.values.begin();
    const float sum = std::accumulate(first + links.offsets[i], first + links.offsets[i + 1], 0.0F);
    for (std::uint64_t at = links.offsets[i]; at < links.offsets[i + 1]; ++at) {
      near[i].emplace_back(links.values[at] / sum, links.columns[at]);
      near[links.columns[at]].emplace_back(links.values[at] / sum, i);
    }
  }
  return symmetric_sum(near, 0);
}

}  // namespace tiecast::learn
