#include "tiecast/methods/auto/reasons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kNamedPerReason = 3;

/// Words for each kind of evidence on one pair. Each is empty where there is nothing to say.
class PairEvidence {
 public:
  PairEvidence(const EgoNetwork& ego, const CorpusTerms& terms, NodeId target)
      : ego_(ego), past_(ego.snapshot()), terms_(terms), u_(ego.source()), v_(target) {}

  [[nodiscard]] std::string in_words(Evidence kind, const Features& features) const {
    switch (kind) {
      case Evidence::neighbors:
        return coauthors();
      case Evidence::walks:
        return path();
      case Evidence::topics:
        return shared_terms("both write on ", past_.titles, terms_.titles);
      case Evidence::venues:
        return shared_terms("both publish in ", past_.venues, terms_.venues);
      case Evidence::affiliations:
        if (features[feature::same_institution] > 0) return "same institution";
        return features[feature::same_country] > 0 ? "same country" : "";
      case Evidence::activity:
        return activity();
      case Evidence::position:
        if (past_.data.graph.degree(v_) < 10) return "";
        return fmt::format("{} has {} co-authors", name(v_), past_.data.graph.degree(v_));
      case Evidence::past_work:
        return past_work();
    }
    return "";
  }

 private:
  [[nodiscard]] std::string name(NodeId author) const {
    return std::string(past_.data.names[author]);
  }

  [[nodiscard]] int last_joint_year(NodeId a, NodeId b) const {
    if (!past_.has_papers()) return kNoYear;
    const auto row = past_.recent.neighbors(a);
    const auto arc = std::ranges::lower_bound(row, b) - row.begin();
    return past_.link_year[past_.recent.adjacency().offsets()[a] + arc];
  }

  [[nodiscard]] std::string coauthors() const {
    const Graph& graph = past_.recent;
    std::vector<std::pair<double, NodeId>> common;
    for (const NodeId z : common_neighbors(graph, u_, v_)) {
      common.emplace_back(-graph.weight(u_, z) / graph.strength(z) * graph.weight(v_, z), z);
    }
    if (common.empty()) return "";
    std::ranges::sort(common);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(common.size(), kNamedPerReason); ++i) {
      const NodeId z = common[i].second;
      names.push_back(name(z));
      const int ours = last_joint_year(u_, z);
      const int theirs = last_joint_year(v_, z);
      if (ours != kNoYear && theirs != kNoYear)
        names.back() += fmt::format(" ({}, {})", ours, theirs);
    }
    if (common.size() > names.size())
      names.push_back(counted(common.size() - names.size(), "other"));
    return "both worked with " + listed(names);
  }

  // Back from the target, each time to whoever sent most of the walk and is nearer the source.
  [[nodiscard]] std::string path() const {
    const Graph& graph = past_.recent;
    const auto pressure = [&](NodeId z) { return ego_.walk(z) / graph.strength(z); };
    std::string chain;
    for (NodeId at = v_; !graph.linked(at, u_);) {
      const double here = at == v_ ? 0 : pressure(at);
      std::pair<double, NodeId> best{0, kNoNode};
      graph.for_each_neighbor(at, [&](NodeId z, float weight) {
        if (z == v_ || ego_.walk(z) == 0) return;
        const double there = pressure(z);
        if (there > here && there * weight > best.first) best = {there * weight, z};
      });
      if (best.second == kNoNode) return ego_.walk(v_) > 0 ? "close in the network" : "";
      at = best.second;
      chain = chain.empty() ? name(at) : name(at).append(" → ").append(chain);
    }
    return chain.empty() ? "" : "connected through " + chain;
  }

  [[nodiscard]] std::string shared_terms(const char* opening, const Profiles& profiles,
                                         const PaperTerms& terms) const {
    if (profiles.empty()) return "";
    std::vector<std::pair<float, std::uint32_t>> shared;
    for (const WeightedId ours : profiles.of_author[u_]) {
      for (const WeightedId theirs : profiles.of_author[v_]) {
        if (ours.id == theirs.id) shared.emplace_back(-ours.weight * theirs.weight, ours.id);
      }
    }
    std::ranges::sort(shared);
    std::vector<std::string> words;
    for (std::size_t i = 0; i < std::min(shared.size(), kNamedPerReason); ++i) {
      words.emplace_back(terms.spelling[shared[i].second]);
    }
    return words.empty() ? "" : opening + listed(words);
  }

  [[nodiscard]] std::string activity() const {
    if (!past_.year || past_.data.graph.degree(v_) == 0) return "";
    const Traits& traits = past_.traits[v_];
    const auto papers = std::lround(std::expm1(traits[trait::last_year_papers]));
    if (papers > 0) {
      return fmt::format("{} has {} since {}", name(v_), counted(papers, "paper"), *past_.year);
    }
    const auto idle = std::lround(std::expm1(traits[trait::idle_years]));
    return idle > 2 ? "" : fmt::format("{} published in {}", name(v_), *past_.year - idle);
  }

  [[nodiscard]] std::string past_work() const {
    const float papers = past_.data.graph.weight(u_, v_);
    if (papers == 0) return "";
    if (!past_.has_papers()) return "they have worked together";
    const std::string count = counted(std::lround(papers), "joint paper");
    const int year = last_joint_year(u_, v_);
    return year == kNoYear ? count : fmt::format("{}, the last in {}", count, year);
  }

  const EgoNetwork& ego_;
  const Snapshot& past_;
  const CorpusTerms& terms_;
  NodeId u_;
  NodeId v_;
};

using Shares = std::array<double, kEvidenceNames.size()>;

// How far each kind of evidence moved the log-odds from those of an average candidate.
Shares evidence_shares(const Ranker& ranker, const Features& features, std::optional<Reach> reach) {
  std::array<double, feature::count> moves{};
  const LinearLogit& linear =
      reach ? ranker.unretrieved[static_cast<std::size_t>(*reach)] : ranker.start;
  for (std::size_t f = 0; f < linear.slopes.size(); ++f) moves[f] = linear.term(f, features[f]);
  if (!reach) add_forest_contributions(ranker.forest, features, moves);
  Shares shares{};
  for (std::size_t f = 0; f < feature::count; ++f) {
    if (!describes_source(f)) shares[static_cast<std::size_t>(evidence_of(f))] += moves[f];
  }
  return shares;
}

}  // namespace

std::string explain(const EgoNetwork& ego, const CorpusTerms& terms, const Ranker* ranker,
                    NodeId target) {
  const Graph& graph = ego.snapshot().data.graph;
  if (graph.degree(ego.source()) == 0 || graph.degree(target) == 0) return "no evidence";
  Features features;
  ego.all_features(target, features);
  const bool linked = graph.linked(ego.source(), target);
  Shares shares{};
  if (ranker != nullptr) {
    shares = evidence_shares(
        *ranker, features,
        linked || ego.is_retrieved(target) ? std::nullopt : std::optional(ego.reach(target)));
  }
  const auto share = [&](Evidence kind) -> double& {
    return shares[static_cast<std::size_t>(kind)];
  };
  // A short walk runs over their own link or their common co-authors, which say it more plainly.
  if (linked) {
    share(Evidence::past_work) = INFINITY;
    share(Evidence::walks) = -INFINITY;
  } else if (features[feature::common] > 0) {
    share(Evidence::neighbors) += std::exchange(share(Evidence::walks), -INFINITY);
  }
  std::array<std::size_t, kEvidenceNames.size()> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t kind) { return shares[kind]; });

  const PairEvidence evidence(ego, terms, target);
  std::string reasons;
  std::size_t given = 0;
  for (const std::size_t kind : order) {
    if (given == 3 || (given > 0 && shares[kind] < 0.05)) break;
    const std::string words = evidence.in_words(static_cast<Evidence>(kind), features);
    if (!words.empty()) reasons.append(given++ > 0 ? "; " : "").append(words);
  }
  return reasons.empty() ? "no evidence" : reasons;
}

}  // namespace tiecast
