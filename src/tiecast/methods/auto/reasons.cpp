#include "tiecast/methods/auto/reasons.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tiecast/base/scan.hpp"

namespace tiecast::forecaster {
namespace {

constexpr std::size_t kMostReasons = 3;

/// By kind of evidence, how far it moved the margin of one row from that of two unrelated authors.
std::vector<double> evidence_shares(const Weights& weights, PairKind kind, PairTable& table,
                                    std::size_t row) {
  const FeatureList& list = feature_list();
  std::vector<double> shares(list.kinds.size());
  for (std::size_t f = list.author_count; f < list.width(kind); ++f) {
    shares[list.kind_of[f]] += weights.slopes[f] * table[f - list.author_count][row];
  }
  // A short walk runs over common co-authors, which say it more plainly.
  double& coauthors = shares[list.kind("neighbors")];
  coauthors = shares[list.kind("walks")] += coauthors;
  if (kind == repeat) shares[list.kind("past-work")] = INFINITY;
  return shares;
}

std::string in_words(const Snapshot& snapshot, const std::vector<double>& shares, NodeId u,
                     NodeId v) {
  // Less than a fifth more odds is not worth a reader's time, unless there is nothing else.
  constexpr double kLeastShare = 0.2;
  std::vector<std::size_t> order(shares.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t kind) { return shares[kind]; });
  std::string reasons;
  for (std::size_t given = 0; const std::size_t kind : order) {
    if (given == kMostReasons || (given > 0 && shares[kind] < kLeastShare)) break;
    if (!snapshot.evidence[kind]) continue;
    const std::string words = snapshot.evidence[kind]->reason(snapshot.history, u, v);
    append_item(reasons, words);
    given += words.empty() ? 0 : 1;
  }
  return reasons.empty() ? "little but how active they are" : reasons;
}

}  // namespace

std::vector<std::string> reasons_for(const Snapshot& snapshot, const PairModels& models,
                                     PairDescriber& describer, NodeId source,
                                     std::span<const NodeId> targets) {
  std::vector<std::string> reasons(targets.size(), "no evidence");
  if (snapshot.history.data.graph.degree(source) == 0) return reasons;
  describer.select(source);
  for (const PairKind kind : kPairKinds) {
    std::vector<NodeId> wanted;
    std::ranges::copy_if(targets, std::back_inserter(wanted),
                         [&](NodeId v) { return describer.kind_of(v) == kind; });
    if (wanted.empty() || !models[kind]) continue;
    std::ranges::sort(wanted);
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    PairTable& table = describer.describe(kind, wanted);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (describer.kind_of(targets[i]) != kind) continue;
      const std::size_t row = std::ranges::lower_bound(wanted, targets[i]) - wanted.begin();
      reasons[i] = in_words(snapshot, evidence_shares(models[kind]->weights, kind, table, row),
                            source, targets[i]);
    }
  }
  return reasons;
}

std::vector<std::string> doubts_for(const Snapshot& snapshot, NodeId source,
                                    std::span<const NodeId> partners) {
  std::vector<std::string> doubts;
  for (const NodeId partner : partners) {
    std::string& text = doubts.emplace_back();
    // From the last kind, so that their past work and then their activity come first.
    for (auto evidence = snapshot.evidence.rbegin(); evidence != snapshot.evidence.rend();
         ++evidence) {
      if (*evidence) append_item(text, (*evidence)->doubt(snapshot.history, source, partner));
    }
  }
  return doubts;
}

}  // namespace tiecast::forecaster
