#include "tiecast/latent/posterior.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/latent/case_control.hpp"
#include "tiecast/latent/chain.hpp"
#include "tiecast/latent/scaling.hpp"

namespace tiecast::latent {
namespace {

constexpr std::size_t kWarmUp = 240;
constexpr std::size_t kRound = 200;
/// Sampling goes on above this.
constexpr double kSettledRHat = 1.03;
/// latentnet's, for a covariate whose mean square is 1.
constexpr double kCoefficientVariance = 9;

/// Scaling finds a network that lies flat in the space, and the case-control fit one that does not.
State starting_state(const Specification& model, bool by_scaling, const Context& context) {
  constexpr std::size_t kEpochs = 300;
  State start{by_scaling ? scale_by_paths(model, Random(context.seed, "latent scaling"))
                         : fit_case_control(model.graph,
                                            {model.dimensions, kEpochs, model.sociality}, context)};
  start.parameters.coefficients.resize(model.covariates.count + 1);
  const Random random(context.seed, "latent clusters");
  start.populations.push_back(Population::of_positions(
      fit_mixture(start.parameters, model.clusters, random).mixture, model.clusters));
  if (model.sociality) start.populations.push_back(Population::of_socialities(start.parameters));
  return start;
}

/// A chain, and what it has seen.
struct Run {
  Chain chain;
  /// By iteration: the traced quantities, and last the log-likelihood.
  std::vector<Vector> values = {};
  /// A moving mean of the log-likelihood.
  double recent_fit = 0;
  /// Summed over the latest round.
  double temperatures = 0;
  /// By iteration.
  std::deque<std::pair<std::size_t, Draw>> draws = {};

  void note_fit() {
    constexpr double kWeight = 0.05;
    recent_fit = std::lerp(recent_fit, chain.state().log_likelihood, kWeight);
  }

  void warm_up(std::size_t done) {
    chain.warm_up(done, kWarmUp);
    if (done > kWarmUp / 6) note_fit();
  }

  void advance(std::size_t spacing) {
    chain.advance();
    note_fit();
    temperatures += chain.temperature();
    const State& state = chain.state();
    Vector& row = values.emplace_back(state.parameters.coefficients);
    for (const Population& population : state.populations)
      row.push_back(population.mean_variance());
    row.push_back(state.log_likelihood);
    if (values.size() % spacing != 0) return;
    draws.emplace_back(values.size(),
                       Draw{state.parameters, state.populations[0].mixture().membership});
  }
};

std::vector<Trace> traces_from(std::size_t first, const std::vector<Run>& runs) {
  std::vector<Trace> traces(runs[0].values[0].size());
  for (std::size_t k = 0; k < traces.size(); ++k) {
    for (const Run& run : runs) {
      Vector& series = traces[k].values.emplace_back(run.values.size() - first);
      for (std::size_t i = 0; i < series.size(); ++i) series[i] = run.values[first + i][k];
    }
    traces[k].mixing = ergm::mixing_of(traces[k].values);
  }
  return traces;
}

/// A large network has many arrangements that no chain can leave. Those that fit worse are dropped.
void restart_from_best(std::vector<Run>& runs) {
  const State state = std::ranges::max_element(runs, {}, &Run::recent_fit)->chain.state();
  for (Run& run : runs) run.chain.move_to(state);
}

}  // namespace

ergm::Matrix design_products(const Specification& model) {
  constexpr double kMostPairs = 500'000;
  const NodeId n = model.graph.node_count();
  const double pairs = n * (n - 1.0) / 2;
  ergm::Matrix sums(model.covariates.count + 1);
  PairCovariates::Design design;
  const auto add = [&](NodeId u, NodeId v, double weight) {
    model.covariates.design(u, v, design);
    sums.add_outer(design.data(), weight / pairs);
  };
  if (pairs <= kMostPairs) {
    all_pairs(n).for_each(add);
    return sums;
  }
  // The links are all counted, since a rare covariate may be found nowhere else.
  for (const Link link : model.graph.links()) add(link.u, link.v, 1);
  Random random(0, "latent covariates");
  for (int i = 0; i < kMostPairs; ++i) {
    const NodeId u = random.below(n);
    const NodeId v = (u + 1 + random.below(n - 1)) % n;
    if (!model.graph.linked(u, v)) add(u, v, pairs / kMostPairs);
  }
  return sums;
}

Posterior sample_posterior(const Specification& model, const SamplerOptions& options,
                           const Context& context) {
  const std::array starts{starting_state(model, true, context),
                          starting_state(model, false, context)};
  const ergm::Matrix products = design_products(model);
  Vector variances(products.size());
  for (std::size_t k = 0; k < variances.size(); ++k)
    variances[k] = kCoefficientVariance / products(k, k);
  const std::size_t chains = options.exact ? 4 : 2;
  std::vector<Run> runs;
  runs.reserve(chains);
  for (std::size_t c = 0; c < chains; ++c) {
    runs.push_back({{model, options.exact, variances, starts[c % 2],
                     Random(context.seed, "latent chain", c)}});
  }
  const auto on_each = [&](const char* task, std::size_t iterations, const auto& work) {
    Progress progress(context, task, chains * iterations);
    parallel_for(context, chains, 1, [&](std::size_t c, std::size_t, unsigned) {
      for (std::size_t i = 0; i < iterations; ++i) {
        work(runs[c], i);
        progress.advance();
      }
    });
  };
  constexpr std::size_t kContest = 2 * kWarmUp / 3;
  on_each("Warming up", kContest, [](Run& run, std::size_t i) { run.warm_up(i); });
  restart_from_best(runs);
  on_each("Warming up", kWarmUp - kContest,
          [](Run& run, std::size_t i) { run.warm_up(kContest + i); });

  constexpr std::size_t kMostHeldValues = 20'000'000;
  const std::size_t most_draws =
      std::clamp<std::size_t>(kMostHeldValues / starts[0].parameters.rows.size(), 40,
                              options.exact ? 800 : 200) /
      chains;
  Posterior posterior;
  std::size_t first = 0;
  for (std::size_t spacing = 1;;) {
    const std::size_t done = posterior.iterations;
    std::size_t total = done + std::max(kRound, done / 2);
    if (total + kRound / 2 > options.max_iterations) total = options.max_iterations;
    // The longer the chains need, the more of their beginning is taken for warm-up.
    if (total > 3 * kWarmUp) first = std::max(first, total / 3 - kWarmUp);
    while ((total - first) / spacing > most_draws) spacing *= 2;
    for (Run& run : runs) {
      std::erase_if(run.draws, [&](const auto& draw) {
        return draw.first <= first || draw.first % spacing != 0;
      });
    }
    on_each("Sampling", total - done, [&](Run& run, std::size_t i) {
      // Without a test of its moves, a chain that has drifted has no other guard against long
      // steps.
      if (i == 0 && !options.exact) run.chain.tune_scales();
      run.advance(spacing);
    });
    posterior.iterations = total;
    posterior.temperature = 0;
    for (Run& run : runs)
      posterior.temperature += std::exchange(run.temperatures, 0) / (chains * (total - done));
    posterior.traces = traces_from(first, runs);
    ergm::Mixing worst{options.effective_size, 1};
    for (const Trace& trace : std::span(posterior.traces).first(variances.size())) {
      worst = {std::min(worst.effective_size, trace.mixing.effective_size),
               std::max(worst.r_hat, trace.mixing.r_hat)};
    }
    // The variances mix slowly, so their chains need only agree. The last trace is the likelihood.
    double worst_of_all = worst.r_hat;
    for (std::size_t k = variances.size(); k + 1 < posterior.traces.size(); ++k)
      worst_of_all = std::max(worst_of_all, posterior.traces[k].mixing.r_hat);
    const bool mixed = worst.effective_size >= options.effective_size &&
                       worst.r_hat <= kSettledRHat && worst_of_all <= ergm::kMaxRHat;
    if (mixed || total == options.max_iterations) break;
    if (worst_of_all > ergm::kMaxRHat && total - first >= (options.exact ? 5 : 1) * kRound &&
        2 * total <= options.max_iterations) {
      restart_from_best(runs);
      first = total;
      posterior.restarted = true;
    }
  }
  posterior.log_likelihood = std::move(posterior.traces.back());
  posterior.traces.pop_back();
  for (Run& run : runs) {
    for (auto& [iteration, draw] : run.draws) posterior.draws.push_back(std::move(draw));
  }
  return posterior;
}

}  // namespace tiecast::latent
