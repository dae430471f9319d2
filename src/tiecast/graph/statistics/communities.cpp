#include "tiecast/graph/statistics/communities.hpp"

#include <fmt/core.h>
#include <igraph_attributes.h>
#include <igraph_community.h>
#include <igraph_constructors.h>
#include <igraph_interface.h>
#include <igraph_interrupt.h>
#include <igraph_random.h>
#include <igraph_version.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>

#include "tiecast/base/error.hpp"

namespace tiecast {
namespace {

/// igraph keeps its handlers and its random generator in globals. This borrows them for one call.
class IgraphSession {
 public:
  explicit IgraphSession(const Context& context)
      : context_(context),
        on_error_(igraph_set_error_handler(igraph_error_handler_ignore)),
        on_interruption_(igraph_set_interruption_handler(poll)),
        attributes_(igraph_set_attribute_table(nullptr)),
        random_(*igraph_rng_default()) {
    igraph_rng_t own;
    if (igraph_rng_init(&own, &igraph_rngtype_pcg32) != IGRAPH_SUCCESS) throw std::bad_alloc();
    igraph_rng_seed(&own, context.seed);
    *igraph_rng_default() = own;
    stop_ = context.stop;
  }
  IgraphSession(const IgraphSession&) = delete;
  IgraphSession& operator=(const IgraphSession&) = delete;
  ~IgraphSession() {
    igraph_rng_destroy(igraph_rng_default());
    *igraph_rng_default() = random_;
    igraph_set_attribute_table(attributes_);
    igraph_set_interruption_handler(on_interruption_);
    igraph_set_error_handler(on_error_);
  }

  void check(igraph_error_t status) const {
    if (status == IGRAPH_SUCCESS) return;
    context_.check_cancelled();
    throw FitError(fmt::format("the search for communities failed: {}.", igraph_strerror(status)));
  }

 private:
#if IGRAPH_VERSION_MAJOR >= 1
  static igraph_bool_t poll() { return stop_ != nullptr && *stop_; }
#else
  static igraph_error_t poll(void* /*data*/) {
    if (stop_ == nullptr || !*stop_) return IGRAPH_SUCCESS;
    IGRAPH_FINALLY_FREE();
    return IGRAPH_INTERRUPTED;
  }
#endif

  static inline const std::atomic<bool>* stop_ = nullptr;
  const Context& context_;
  igraph_error_handler_t* on_error_;
  igraph_interruption_handler_t* on_interruption_;
  igraph_attribute_table_t* attributes_;
  igraph_rng_t random_;
};

std::vector<std::uint32_t> numbered_by_size(std::span<const igraph_integer_t> membership) {
  std::vector<std::int64_t> sizes(membership.size());
  for (const igraph_integer_t community : membership) ++sizes[community];
  std::vector<std::uint32_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t community) { return -sizes[community]; });
  std::vector<std::uint32_t> number(order.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) number[order[i]] = i;
  std::vector<std::uint32_t> numbered;
  for (const igraph_integer_t community : membership) numbered.push_back(number[community]);
  return numbered;
}

void with_igraph(const Context& context, FunctionRef<void()> work) {
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  // tiecast sets no attribute table, so one shows another user of this copy, such as python-igraph.
  if (context.run_alone && igraph_has_attribute_table()) {
    context.run_alone(work);
  } else {
    work();
  }
}

/// Runs search(session, network, weights, membership) on the network among `nodes`, and returns the
/// membership that it leaves. Without a link, everyone is alone.
std::vector<std::uint32_t> search_communities(const Graph& graph, std::span<const NodeId> nodes,
                                              const Context& context, const auto& search) {
  std::vector<NodeId> position(graph.node_count(), kNoNode);
  for (NodeId i = 0; i < nodes.size(); ++i) position[nodes[i]] = i;
  std::vector<igraph_integer_t> ends;
  std::vector<igraph_real_t> weights;
  for (const NodeId u : nodes) {
    graph.for_each_neighbor(u, [&](NodeId v, float weight) {
      if (v < u || position[v] == kNoNode) return;
      ends.insert(ends.end(), {position[u], position[v]});
      weights.push_back(weight);
    });
  }
  if (ends.empty()) {
    std::vector<std::uint32_t> alone(nodes.size());
    std::iota(alone.begin(), alone.end(), 0);
    return alone;
  }

  std::vector<std::uint32_t> communities;
  with_igraph(context, [&] {
    const IgraphSession session(context);
#if IGRAPH_VERSION_MAJOR >= 1
    const igraph_vector_int_t end_view = igraph_vector_int_view(ends.data(), ends.size());
    const igraph_vector_t weight_view = igraph_vector_view(weights.data(), weights.size());
#else
  igraph_vector_int_t end_view;
  igraph_vector_t weight_view;
  igraph_vector_int_view(&end_view, ends.data(), ends.size());
  igraph_vector_view(&weight_view, weights.data(), weights.size());
#endif
    igraph_t network;
    session.check(igraph_create(&network, &end_view, nodes.size(), false));
    const std::unique_ptr<igraph_t, decltype(&igraph_destroy)> owner(&network, igraph_destroy);
    igraph_vector_int_t membership;
    session.check(igraph_vector_int_init(&membership, 0));
    const std::unique_ptr<igraph_vector_int_t, decltype(&igraph_vector_int_destroy)> result(
        &membership, igraph_vector_int_destroy);
    search(session, &network, &weight_view, &membership);
    communities = numbered_by_size({VECTOR(membership), nodes.size()});
  });
  return communities;
}

}  // namespace

std::vector<NodeId> best_connected(const Graph& graph, std::size_t count) {
  std::vector<NodeId> nodes;
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    if (graph.degree(u) > 0) nodes.push_back(u);
  }
  std::ranges::stable_sort(nodes, {}, [&](NodeId u) { return -std::int64_t{graph.degree(u)}; });
  nodes.resize(std::min(count, nodes.size()));
  return nodes;
}

std::vector<std::uint32_t> infomap_communities(const Graph& graph, std::span<const NodeId> nodes,
                                               const Context& context) {
  return search_communities(graph, nodes, context,
                            [](const IgraphSession& session, const igraph_t* network,
                               const igraph_vector_t* weights, igraph_vector_int_t* membership) {
                              // The search is greedy. Where it is cheap, the best of several tries
                              // is taken.
                              const int trials = igraph_ecount(network) < 2000 ? 10 : 1;
                              igraph_real_t code_length = 0;
#if IGRAPH_VERSION_MAJOR >= 1
                              session.check(igraph_community_infomap(
                                  network, weights, nullptr, trials,
                                  /*is_regularized=*/false, 0, membership, &code_length));
#else
  session.check(igraph_community_infomap(network, weights, nullptr, trials, membership, &code_length));
#endif
                            });
}

std::vector<std::uint32_t> louvain_communities(const Graph& graph, std::span<const NodeId> nodes,
                                               const Context& context) {
  const auto search = [](const IgraphSession& session, const igraph_t* network,
                         const igraph_vector_t* weights, igraph_vector_int_t* membership) {
    session.check(igraph_community_multilevel(network, weights, 1, membership, nullptr, nullptr));
  };
  return search_communities(graph, nodes, context, search);
}

std::vector<std::vector<std::uint32_t>> louvain_levels(const Graph& graph, const Context& context) {
  std::vector<NodeId> nodes(graph.node_count());
  std::iota(nodes.begin(), nodes.end(), 0);
  std::vector<std::vector<std::uint32_t>> levels;
  std::vector<std::uint32_t> coarsest = search_communities(
      graph, nodes, context,
      [&](const IgraphSession& session, const igraph_t* network, const igraph_vector_t* weights,
          igraph_vector_int_t* membership) {
        igraph_matrix_int_t rows;
        session.check(igraph_matrix_int_init(&rows, 0, 0));
        const std::unique_ptr<igraph_matrix_int_t, decltype(&igraph_matrix_int_destroy)> owner(
            &rows, igraph_matrix_int_destroy);
        session.check(igraph_community_multilevel(network, weights, 1, membership, &rows, nullptr));
        for (igraph_integer_t row = 0; row + 1 < igraph_matrix_int_nrow(&rows); ++row) {
          std::vector<std::uint32_t>& level = levels.emplace_back(nodes.size());
          for (const NodeId u : nodes) level[u] = MATRIX(rows, row, u);
        }
      });
  levels.push_back(std::move(coarsest));
  return levels;
}

}  // namespace tiecast
