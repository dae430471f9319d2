#include "tiecast/ergm/mcmc/ensemble.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::ergm {
namespace {

// The sparser a network, the less often a random pair has a shared partner, and the more the
// costlier moves pay.
Proposal quickest_proposal(const Chain& chain) {
  const double authors = chain.network().author_count();
  const double density = 2.0 * chain.network().link_count() / (authors * (authors - 1));
  if (chain.terms().reach() < Reach::common || density > 0.1) return Proposal::tie_no_tie;
  return density > 0.05 ? Proposal::triadic : Proposal::paired;
}

}  // namespace

std::uint64_t default_budget(std::uint64_t link_count) {
  return std::clamp<std::uint64_t>(100'000 * link_count, 200'000'000, 4'000'000'000);
}

Ensemble::Ensemble(const Chain& start, const Vector& guide, const SamplerOptions& options,
                   const Context& context)
    : terms_(start.terms()),
      context_(context),
      observed_with_offsets_(start.statistics()),
      observed_(start.statistics().begin(), start.statistics().begin() + terms_.size()),
      link_count_(start.network().link_count()),
      two_path_count_(start.network().two_path_count()),
      taper_(options.taper ? Taper::around(observed(), *options.taper) : Taper()),
      proposal_(options.proposal.value_or(quickest_proposal(start))),
      budget_(options.max_proposals.value_or(default_budget(link_count_))) {
  restore(std::vector<Chain>(kChains, start));
  const auto strata = std::make_shared<const Strata>(terms_, start.network().author_count(),
                                                     terms_.with_offsets(guide));
  for (Chain& chain : chains_) chain.guide(strata);
}

std::uint64_t Ensemble::sweep() const {
  return std::max<std::uint64_t>(4 * link_count_, kDraws);
}

void Ensemble::watch(const Matrix& information) {
  tolerances_.clear();
  for (std::size_t k = 0; k < terms_.size(); ++k) {
    tolerances_.push_back(std::max(std::abs(observed()[k]) / 2, 20 * std::sqrt(information(k, k))));
  }
}

void Ensemble::Walker::advance(const Vector& coefficients, std::uint64_t proposals,
                               Matrix* movement) {
  while (proposals > 0) {
    const std::uint64_t now = std::min<std::uint64_t>(proposals, 4096);
    chain.run(coefficients, *taper, ensemble.proposal_, now, movement);
    ensemble.check(chain, lenient);
    progress.advance(now);
    proposals -= now;
  }
}

void Ensemble::check(const Chain& chain, bool lenient) const {
  const std::size_t links = chain.network().link_count();
  if (links > 4 * link_count_ + 200) {
    throw Degenerate(fmt::format("simulated networks grow past {} links, against {} observed",
                                 with_commas(links), with_commas(link_count_)));
  }
  // Links can also pile up on a few authors while every statistic of the model stays in place.
  const std::int64_t two_paths = chain.network().two_path_count();
  if (two_paths > 4 * two_path_count_ + 20'000) {
    throw Degenerate(
        fmt::format("simulated networks form a dense core, with {} two-paths against {} observed",
                    with_commas(two_paths), with_commas(two_path_count_)));
  }
  for (std::size_t k = 0; k < tolerances_.size() && !lenient; ++k) {
    if (std::abs(chain.statistics()[k] - observed()[k]) <= tolerances_[k]) continue;
    throw Degenerate(fmt::format("in simulated networks {} runs away from {:.6g} past {:.6g}",
                                 terms_.statistics()[k].name, observed()[k],
                                 chain.statistics()[k]));
  }
}

void Ensemble::require(std::uint64_t each) const {
  if (spent_ + kChains * each <= budget_) return;
  throw Unconverged(fmt::format("the chains mix too slowly to converge within {} proposals",
                                with_commas(budget_)));
}

void Ensemble::require_mixing(const Sample& sample, Mixing worst) const {
  // Even random walks that never mix stay below 3.
  if (worst.r_hat > 6 && sample.span() >= 64 * sweep()) {
    throw Degenerate(fmt::format(
        "chains with equal coefficients settle on different kinds of network (R-hat {:.0f})",
        worst.r_hat));
  }
  const double lacking = kFewDraws / std::max(worst.effective_size, 1.0) - 1;
  require(static_cast<std::uint64_t>(std::max(lacking, 0.0) * sample.span()));
}

void Ensemble::run(const std::string& task, std::uint64_t each, FunctionRef<void(Walker&)> work) {
  require(each);
  spent_ += kChains * each;
  Progress progress(context_, task, kChains * each);
  // Kept by chain, so that the message does not depend on which thread came first.
  std::vector<std::string> runaways(kChains);
  parallel_for(context_, kChains, 1, [&](auto index, auto /*end*/, auto /*worker*/) {
    Walker walker{*this, chains_[index], index, progress};
    try {
      work(walker);
    } catch (const Degenerate& error) {
      runaways[index] = error.what();
    }
  });
  for (const std::string& runaway : runaways) {
    if (!runaway.empty()) throw Degenerate(runaway);
  }
}

void Ensemble::extend(Sample& sample, const Vector& coefficients, std::size_t count) {
  const std::size_t burn_in = sample.length() == 0 ? count / 8 : 0;
  sample.draws.resize(kChains);
  run("Sampling networks", (burn_in + count) * sample.interval, [&](Walker& walker) {
    for (std::size_t i = 0; i < burn_in + count; ++i) {
      walker.advance(coefficients, sample.interval);
      if (i < burn_in) continue;
      const auto first = walker.chain.statistics().begin();
      sample.draws[walker.index].emplace_back(first, first + terms_.size());
    }
  });
  if (sample.length() >= 2 * kDraws) sample.thin();
}

void Ensemble::restore(std::vector<Chain> chains) {
  chains_ = std::move(chains);
  for (Chain& chain : chains_) chain.reseed(Random(context_.seed, "ergm chain", streams_++));
}

}  // namespace tiecast::ergm
