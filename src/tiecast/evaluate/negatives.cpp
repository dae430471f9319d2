// Non-links are drawn by rejection. Where that stalls, because few are left, the rest is chosen in
// one pass over all that qualify, so a sample is only refused when it does not exist.
#include "tiecast/evaluate/negatives.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <unordered_set>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/graph/sparse_row.hpp"

namespace tiecast {
namespace {

constexpr std::array<std::string_view, 4> kNegativesNames{"all", "random", "degree", "hard"};

class NegativeSampler {
 public:
  NegativeSampler(const Candidates& candidates, Negatives kind, const Context& context)
      : pairs_(candidates),
        graph_(candidates.training.graph),
        kind_(kind),
        context_(context),
        random_(context.seed, "negatives") {
    if (kind != Negatives::degree) return;
    for (const NodeId u : pairs_.authors) ends_.insert(ends_.end(), graph_.degree(u), u);
  }

  std::vector<Pair> draw() && {
    const std::size_t limit = 30 * pairs_.test_links.size() + 1000;
    for (std::size_t attempt = 0; attempt < limit && missing() > 0; ++attempt) {
      if (attempt % 65536 == 0) context_.check_cancelled();
      const Pair pair = propose();
      if (!is_free(pair)) continue;
      taken_.insert(code(pair));
      sample_.push_back(pair);
    }
    if (missing() > 0) choose_rest();
    std::ranges::sort(sample_);
    return std::move(sample_);
  }

 private:
  static Pair ordered(NodeId u, NodeId v) { return {std::min(u, v), std::max(u, v)}; }
  static std::uint64_t code(Pair pair) { return std::uint64_t{pair.u} << 32 | pair.v; }

  [[nodiscard]] std::size_t missing() const { return pairs_.test_links.size() - sample_.size(); }

  [[nodiscard]] bool is_free(Pair pair) const {
    return pairs_.contains(pair.u, pair.v) && !pairs_.test.linked(pair.u, pair.v) &&
           !taken_.contains(code(pair));
  }

  NodeId any_of(std::span<const NodeId> nodes) { return nodes[random_.below(nodes.size())]; }

  Pair propose() {
    if (kind_ != Negatives::hard) {
      const std::span<const NodeId> ends = kind_ == Negatives::degree ? ends_ : pairs_.authors;
      const NodeId u = any_of(ends);
      return ordered(u, any_of(ends));
    }
    const NodeId u = any_of(pairs_.test.adjacency().items());
    const NodeId near = any_of(graph_.neighbors(u));
    const bool one_step = pairs_.links != Links::fresh && random_.chance(0.5);
    return ordered(u, one_step ? near : any_of(graph_.neighbors(near)));
  }

  void for_each_close_pair(FunctionRef<void(Pair)> visit) const {
    SparseRow close(graph_.node_count());
    for (const NodeId u : pairs_.authors) {
      if (pairs_.test.degree(u) == 0) continue;
      context_.check_cancelled();
      for (const NodeId near : graph_.neighbors(u)) {
        close.add(near, 1);
        for (const NodeId v : graph_.neighbors(near)) close.add(v, 1);
      }
      for (const NodeId v : close.touched()) {
        if (v > u || pairs_.test.degree(v) == 0) visit(ordered(u, v));
      }
      close.clear();
    }
  }

  void for_each_candidate(FunctionRef<void(Pair)> visit) const {
    RowLabels labels(pairs_);
    for (const NodeId u : pairs_.authors) {
      context_.check_cancelled();
      labels.select(u);
      for (const NodeId v : labels.row()) visit({u, v});
    }
  }

  // The pairs whose exponential clocks ring first are a weighted sample without replacement.
  void choose_rest() {
    std::priority_queue<std::pair<double, Pair>> earliest;
    const auto offer = [&](Pair pair) {
      if (!is_free(pair)) return;
      double clock = -std::log(1 - random_.uniform());
      if (kind_ == Negatives::degree) clock = clock / graph_.degree(pair.u) / graph_.degree(pair.v);
      if (earliest.size() == missing() && clock >= earliest.top().first) return;
      earliest.emplace(clock, pair);
      if (earliest.size() > missing()) earliest.pop();
    };
    kind_ == Negatives::hard ? for_each_close_pair(offer) : for_each_candidate(offer);
    for (; !earliest.empty(); earliest.pop()) sample_.push_back(earliest.top().second);
  }

  const Candidates& pairs_;
  const Graph& graph_;
  Negatives kind_;
  const Context& context_;
  Random random_;
  std::vector<NodeId> ends_;
  std::unordered_set<std::uint64_t> taken_;
  std::vector<Pair> sample_;
};

}  // namespace

std::string_view negatives_name(Negatives negatives) {
  return kNegativesNames[static_cast<std::size_t>(negatives)];
}

std::vector<Pair> sample_negatives(const Candidates& candidates, Negatives kind,
                                   const Context& context) {
  if (kind == Negatives::all) return {};
  const std::size_t wanted = candidates.test_links.size();
  const auto refusal = [&](std::string_view cause, std::uint64_t found) {
    return InputError(message("{} needs {}, one for each test link, but {} only {}. Use {}.",
                              option("negatives", negatives_name(kind)),
                              counted(wanted, "non-link"), cause, with_commas(found),
                              option("negatives", "all")));
  };
  if (candidates.non_links() < wanted) {
    throw refusal("the network is too dense: it has", candidates.non_links());
  }
  std::vector<Pair> sample = NegativeSampler(candidates, kind, context).draw();
  if (sample.size() < wanted) {
    throw refusal("those within two steps of a test link's end number", sample.size());
  }
  return sample;
}

}  // namespace tiecast
