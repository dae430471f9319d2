// A cluster's label means nothing from one draw to the next. Each draw's labels are matched to
// those of the draws so far, by how many authors they share.
#include <algorithm>
#include <numeric>

#include "tiecast/latent/summary/summary.hpp"

namespace tiecast::latent {
namespace {

/// For each label of the draw, the cluster of `counts` that it stands for. The pairs that overlap
/// most are matched first.
std::vector<std::size_t> matched_labels(const Draw& draw, const std::vector<Vector>& counts) {
  const std::size_t clusters = counts[0].size();
  Vector overlaps(clusters * clusters);
  for (std::size_t u = 0; u < counts.size(); ++u) {
    for (std::size_t g = 0; g < clusters; ++g)
      overlaps[draw.membership[u] * clusters + g] += counts[u][g];
  }
  std::vector<std::size_t> matches(clusters);
  for (std::size_t round = 0; round < clusters; ++round) {
    const std::size_t best = std::ranges::max_element(overlaps) - overlaps.begin();
    const std::size_t label = best / clusters;
    matches[label] = best % clusters;
    for (std::size_t g = 0; g < clusters; ++g) {
      overlaps[label * clusters + g] = overlaps[g * clusters + matches[label]] = -1;
    }
  }
  return matches;
}

}  // namespace

std::vector<Vector> cluster_chances(std::span<const Draw> draws, std::size_t clusters) {
  const std::size_t authors = draws[0].membership.size();
  std::vector<Vector> first(authors, Vector(clusters));
  std::vector<Vector> chances = first;
  // The second pass matches every draw to the whole of the first.
  for (std::vector<Vector>* sums : {&first, &chances}) {
    for (const Draw& draw : draws) {
      const std::vector<std::size_t> matches = matched_labels(draw, first);
      for (std::size_t u = 0; u < authors; ++u) (*sums)[u][matches[draw.membership[u]]] += 1;
    }
  }
  Vector sizes(clusters);
  for (const Vector& own : chances) ++sizes[std::ranges::max_element(own) - own.begin()];
  std::vector<std::size_t> order(clusters);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t g) { return -sizes[g]; });
  for (Vector& own : chances) {
    const Vector counts = own;
    for (std::size_t g = 0; g < clusters; ++g) own[g] = counts[order[g]] / draws.size();
  }
  return chances;
}

}  // namespace tiecast::latent
