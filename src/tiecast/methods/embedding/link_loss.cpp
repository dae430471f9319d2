// Each node gathers its own gradient, while its partners' vectors are in cache from the dot
// products. Every pair is thus visited from both ends, but no thread writes to another's row, and
// the result does not depend on their number.
//
// The nodes are seated at small tables in random order, and the non-links are the unlinked pairs at
// each table. So one fetch of a vector serves all its non-links.
#include "tiecast/methods/embedding/link_loss.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/prefetch.hpp"
#include "tiecast/learn/kernels.hpp"
#include "tiecast/learn/products.hpp"
#include "tiecast/methods/embedding/examples.hpp"

namespace tiecast::embedding {

class LinkLoss::Seating {
 public:
  Seating(const Graph& graph, std::vector<NodeId> nodes, Random random)
      : seated_(std::move(nodes)), seat_of_(graph.node_count()) {
    // As many non-links as links, unless that would make a table too large for the cache.
    constexpr std::size_t kLargestTable = 128;
    size_ = std::min((2 * graph.link_count() / seated_.size() + 5) / 4 * 4, kLargestTable);
    random.shuffle(seated_);
    for (std::uint32_t seat = 0; seat < seated_.size(); ++seat) seat_of_[seated_[seat]] = seat;
  }

  [[nodiscard]] std::size_t tables() const { return (seated_.size() + size_ - 1) / size_; }
  [[nodiscard]] std::span<const NodeId> table(std::size_t number) const {
    const std::size_t first = std::min(number * size_, seated_.size());
    return std::span(seated_).subspan(first, std::min(size_, seated_.size() - first));
  }
  /// Beyond the table's size for someone who sits elsewhere.
  [[nodiscard]] std::size_t place_at(std::size_t number, NodeId v) const {
    return seat_of_[v] - number * size_;
  }
  [[nodiscard]] double pairs() const {
    const std::size_t rest = seated_.size() % size_;
    return static_cast<double>((seated_.size() - rest) * (size_ - 1) + rest * rest - rest) / 2;
  }

 private:
  std::vector<NodeId> seated_;
  std::vector<std::uint32_t> seat_of_;
  std::size_t size_;
};

LinkLoss::LinkLoss(Graph graph) : graph_(std::move(graph)), nodes_(linked_nodes(graph_)) {}

double LinkLoss::evaluate(const learn::Matrix& vectors, std::uint64_t seed, learn::Matrix& gradient,
                          const Context& context) const {
  gradient.reshape(graph_.node_count(), vectors.columns());
  const double of_links = set_links(vectors, gradient, context);
  const Seating seating(graph_, nodes_, Random(seed, "non-links"));
  return (of_links + add_non_links(seating, vectors, gradient, context)) / 2;
}

double LinkLoss::set_links(const learn::Matrix& vectors, learn::Matrix& gradient,
                           const Context& context) const {
  // The nodes of a batch share one pass of the exponential.
  constexpr std::size_t kBatchLinks = 64;
  const NodeId count = graph_.node_count();
  const std::span<const std::uint64_t> offsets = graph_.adjacency().offsets();
  const std::span<const NodeId> partners = graph_.adjacency().items();
  std::vector<double> losses(count / learn::kRowGrain + 1);
  parallel_for(context, count, learn::kRowGrain, [&](auto begin, auto end, unsigned) {
    std::vector<float> slopes;
    for (NodeId first = begin, last = begin; first < end; first = last) {
      while (last < end && offsets[last] - offsets[first] < kBatchLinks) ++last;
      const std::size_t arcs = offsets[last] - offsets[first];
      slopes.resize(std::max(slopes.size(), learn::padded(arcs)));
      const auto slopes_of = [&](NodeId u) {
        return slopes.data() + (offsets[u] - offsets[first]);
      };
      for (NodeId u = first; u < last; ++u)
        learn::dot_products(vectors, {&u, 1}, graph_.neighbors(u), slopes_of(u));
      for (std::size_t i = 0; i < arcs; ++i) slopes[i] -= kLogitOffset;
      losses[begin / learn::kRowGrain] += learn::cross_entropy(slopes.data(), arcs, arcs, 0);
      std::uint64_t fetched = offsets[last];
      for (NodeId u = first; u < last; ++u) {
        // The next batch's vectors arrive while this one's are in the cache.
        for (std::size_t i = 0; i < graph_.degree(u) && fetched < partners.size(); ++i)
          vectors.prefetch(partners[fetched++]);
        learn::weighted_sum(vectors, graph_.neighbors(u), slopes_of(u), gradient[u]);
      }
    }
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

double LinkLoss::add_non_links(const Seating& seating, const learn::Matrix& vectors,
                               learn::Matrix& gradient, const Context& context) const {
  // A logit at which a non-link has no loss and no slope to speak of.
  constexpr float kLeftOut = -100;
  constexpr std::size_t kGrain = 16;
  const auto weight =
      static_cast<float>(static_cast<double>(graph_.link_count()) / seating.pairs());
  std::vector<double> losses(seating.tables() / kGrain + 1);
  parallel_for(context, seating.tables(), kGrain, [&](auto begin, auto end, unsigned) {
    std::vector<float> slopes;
    learn::Matrix sum(1, vectors.columns());
    for (std::size_t number = begin; number < end; ++number) {
      const std::span<const NodeId> table = seating.table(number);
      const std::span<const NodeId> next = seating.table(number + 1);
      const std::size_t size = table.size();
      slopes.resize(learn::padded(size * size));
      learn::dot_products(vectors, table, table, slopes.data());
      for (float& logit : slopes) logit -= kLogitOffset;
      for (std::size_t i = 0; i < size; ++i) {
        gradient.prefetch(table[i]);
        slopes[i * size + i] = kLeftOut;
        for (const NodeId v : graph_.neighbors(table[i])) {
          const std::size_t place = seating.place_at(number, v);
          if (place < size) slopes[i * size + place] = kLeftOut;
        }
      }
      losses[begin / kGrain] += learn::cross_entropy(slopes.data(), size * size, 0, weight);
      for (std::size_t i = 0; i < size; ++i) {
        if (i < next.size()) {
          vectors.prefetch(next[i]);
          prefetch_items(graph_.neighbors(next[i]));
        }
        learn::weighted_sum(vectors, table, &slopes[i * size], sum[0]);
        std::transform(sum[0], sum[1], gradient[table[i]], gradient[table[i]], std::plus());
      }
    }
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

}  // namespace tiecast::embedding
