#include "tiecast/rank/head_check.hpp"

#include <algorithm>
#include <utility>

namespace tiecast {

std::vector<NodeId> sample_of_authors(const Graph& links, const Selection& filters) {
  constexpr std::size_t kSample = 256;
  std::vector<NodeId> linked;
  for (NodeId u = 0; u < links.node_count(); ++u) {
    if (links.degree(u) > 0 && (filters.active.empty() || filters.active[u])) linked.push_back(u);
  }
  std::vector<NodeId> sample(std::min(kSample, linked.size()));
  for (std::size_t i = 0; i < sample.size(); ++i)
    sample[i] = linked[i * linked.size() / sample.size()];
  return sample;
}

HeadCheck::HeadCheck(const Model& exact, Graph links, Selection filters,
                     std::vector<NodeId> sources, const Context& context)
    : links_(std::move(links)),
      filters_(std::move(filters)),
      sources_(std::move(sources)),
      exact_(heads_of(exact, true, context)) {}

double HeadCheck::missed_by(const Model& model, const Context& context) const {
  const std::vector<std::vector<NodeId>> heads = heads_of(model, false, context);
  double wanted = 0;
  double found = 0;
  for (std::size_t i = 0; i < heads.size(); ++i) {
    wanted += std::min(kCheckedHead, exact_[i].size());
    for (const NodeId v : heads[i]) found += std::ranges::count(exact_[i], v);
  }
  return wanted == 0 ? 0 : 1 - found / wanted;
}

std::vector<std::vector<NodeId>> HeadCheck::heads_of(const Model& model, bool with_ties,
                                                     const Context& context) const {
  std::vector<std::vector<NodeId>> heads(sources_.size());
  // The spare places are for ties that rounding has parted.
  const RowRequest request{.best = filters_.restricts() ? 0 : 4 * kCheckedHead,
                           .unlinked_only = true};
  for_each_row(model, sources_, request, context.silent(), [&](const Row& row, unsigned) {
    std::vector<std::pair<double, NodeId>> best;
    for (std::size_t i = 0; i < row.targets.size(); ++i) {
      const NodeId v = row.targets[i];
      if (v != row.source && filters_.allows(row.source, v) && !links_.linked(row.source, v))
        best.emplace_back(row.own[i], v);
    }
    std::ranges::sort(best, std::greater());
    std::vector<NodeId>& head =
        heads[std::ranges::lower_bound(sources_, row.source) - sources_.begin()];
    for (const auto& [score, v] : best) {
      if (head.size() >= kCheckedHead &&
          (!with_ties || score < best[kCheckedHead - 1].first * (1 - 2e-5)))
        break;
      head.push_back(v);
    }
  });
  return heads;
}

}  // namespace tiecast
