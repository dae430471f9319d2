// The fit of one network, from the bound terms to the simulations.
#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/ergm/mcmc/equilibrium.hpp"
#include "tiecast/ergm/mcmc/likelihood.hpp"
#include "tiecast/ergm/mcmc/simulation.hpp"
#include "tiecast/ergm/pseudo/sandwich.hpp"
#include "tiecast/workflow/ergm/parts.hpp"

namespace tiecast::ergm {
namespace {

/// Up to this many links, `ee` is the default.
constexpr std::uint64_t kLinksForEquilibrium = 50'000;
constexpr std::uint64_t kMaxKeptLinks = 100'000'000;

ErgmEstimator choose_estimator(const ErgmOptions& options, const Terms& terms,
                               std::uint64_t links) {
  if (!options.coefficients.empty()) return ErgmEstimator::given;
  if (terms.independent() && !options.sampler.taper) return ErgmEstimator::mple;
  if (options.estimator) return *options.estimator;
  if (links <= kLinksForLikelihood) return ErgmEstimator::mle;
  return links <= kLinksForEquilibrium || options.sampler.taper ? ErgmEstimator::ee
                                                                : ErgmEstimator::mple;
}

std::string_view estimator_sentence(ErgmEstimator estimator, bool independent) {
  switch (estimator) {
    case ErgmEstimator::mple:
      return independent
                 ? "Estimator: exact maximum likelihood, since the pairs are independent."
                 : "Estimator: maximum pseudo-likelihood (mple), with sandwich standard errors. "
                   "It does not test for degeneracy; mle does.";
    case ErgmEstimator::mle:
      return "Estimator: MCMC maximum likelihood (mle).";
    case ErgmEstimator::ee:
      return "Estimator: equilibrium expectation (ee).";
    case ErgmEstimator::given:
      break;
  }
  return "The coefficients are given, not estimated.";
}

class NetworkJob {
 public:
  NetworkJob(const Observation& observed, const ErgmOptions& options, const Context& context)
      : graph_(observed.graph),
        options_(options),
        context_(context),
        terms_(options.terms, {observed.names, observed.covariates, options.offsets}),
        result_{.formula = options.terms,
                .estimator = choose_estimator(options, terms_, graph_.link_count()),
                .taper = options.sampler.taper,
                .authors = observed.names,
                .links = graph_.link_count(),
                .pairs = 0.5 * graph_.node_count() * (graph_.node_count() - 1.0)} {}

  NetworkFit run() && {
    check_sizes();
    context_.note(result_.taper ? fmt::format("Model: tapered ERGM, width {}.", *result_.taper)
                                : "Model: plain ERGM.");
    context_.note(estimator_sentence(result_.estimator, terms_.independent()));
    const Stopwatch clock;
    bool stuck = true;
    try {
      estimate();
      result_.fit_seconds = clock.seconds();
      if (simulates(options_)) simulate();
      result_.simulate_seconds = clock.seconds() - result_.fit_seconds;
      stuck = false;
    } catch (const Degenerate& error) {
      result_.degenerate = true;
      record_failure(result_,
                     message("the model is degenerate{}: {}.", sampled_elsewhere(), error.what()));
    } catch (const Unconverged& error) {
      record_failure(result_, message("{}.", error.what()));
    } catch (const FitError& error) {
      record_failure(result_, cause_of(error));
      stuck = false;
    }
    if (ensemble_) result_.proposals = ensemble_->spent();
    if (!result_.converged()) result_.fit_seconds = clock.seconds();
    if (result_.converged()) add_likelihood();
    return {std::move(result_), stuck};
  }

 private:
  void check_sizes() const {
    if (graph_.node_count() < 2) throw InputError("an ERGM needs at least two authors.");
    if (!options_.coefficients.empty() && options_.coefficients.size() != terms_.size()) {
      throw UsageError(message("the formula has {}, but {} gives {}.",
                               counted(terms_.size(), "coefficient"), option("coefficients"),
                               options_.coefficients.size()));
    }
    const std::uint64_t size = graph_.link_count() + graph_.node_count();
    if (options_.keep_networks && simulation_count() * size > kMaxKeptLinks) {
      throw UsageError(message("at most {} of this size can be kept. Lower {}.",
                               counted(kMaxKeptLinks / size, "network"), option("simulate")));
    }
  }

  [[nodiscard]] std::uint32_t simulation_count() const {
    return options_.simulations.value_or(options_.goodness_of_fit ? 100 : 1);
  }

  void estimate() {
    const bool given = result_.estimator == ErgmEstimator::given;
    std::optional<Survey> survey;
    if (!given) require_affordable(survey.emplace(graph_, terms_, context_));
    const Chain start(terms_, graph_, context_);
    list_terms(result_, terms_, start.statistics());
    if (given) {
      ensemble_.emplace(start, options_.coefficients, options_.sampler, context_);
      return record(options_.coefficients, nullptr);
    }
    const PseudoFit pseudo = fit_pseudo_likelihood(*survey, context_);
    if (result_.estimator != ErgmEstimator::mple || simulates(options_)) {
      ensemble_.emplace(start, pseudo.coefficients, options_.sampler, context_);
      ensemble_->watch(pseudo.information);
    }
    if (result_.estimator == ErgmEstimator::mle) return maximise(pseudo);
    if (result_.estimator == ErgmEstimator::ee) {
      const EquilibriumFit fit = fit_by_equilibrium(*ensemble_, pseudo);
      record(fit.coefficients, &fit.covariance);
    } else if (terms_.independent()) {
      const Matrix covariance = Spectrum(pseudo.information).inverse();
      record(pseudo.coefficients, &covariance);
      result_.log_likelihood = {pseudo.log_likelihood};
    } else {
      const Matrix covariance = sandwich_covariance(*survey, pseudo, context_);
      record(pseudo.coefficients, &covariance);
      result_.log_pseudo_likelihood = pseudo.log_likelihood;
    }
  }

  void add_likelihood() {
    if (result_.estimator != ErgmEstimator::mle && result_.estimator != ErgmEstimator::ee) return;
    if (!options_.likelihood.value_or(result_.links <= kLinksForLikelihood)) return;
    const Stopwatch clock;
    try {
      const Survey survey(graph_, terms_.independent_part(), context_);
      result_.log_likelihood =
          bridge_log_likelihood(*ensemble_, coefficients_, fit_pseudo_likelihood(survey, context_));
    } catch (const FitError& error) {
      context_.note(message("There is no log-likelihood, AIC or BIC: {}.", error.message()));
    }
    result_.likelihood_seconds = clock.seconds();
  }

  void maximise(const PseudoFit& pseudo) {
    const double wanted = options_.effective_size.value_or(result_.links <= 2000 ? 1000 : 100);
    const LikelihoodFit fit = maximise_likelihood(*ensemble_, pseudo, wanted);
    record(fit.coefficients, &fit.covariance);
    spacing_ = spacing_for(*ensemble_, fit.sample);
    const DrawSummary summary(fit.sample.draws);
    result_.trace_interval = fit.sample.interval;
    for (std::size_t i = 0; i < terms_.width(); ++i) {
      const std::size_t k = terms_.order()[i];
      if (k >= terms_.size()) continue;
      result_.terms[i].mixing = {summary.estimates[k].effective_size, summary.mixing[k].r_hat};
      for (const auto& chain : fit.sample.draws) {
        std::vector<double>& trace = result_.terms[i].traces.emplace_back();
        for (const Vector& draw : chain) trace.push_back(draw[k]);
      }
    }
    context_.note(fmt::format(
        "Converged after {} proposals in {} chains: effective sample size {:.0f}, R-hat {:.3f}.",
        with_commas(ensemble_->spent()), fit.sample.draws.size(),
        std::ranges::min(summary.estimates, {}, &Mixing::effective_size).effective_size,
        summary.worst.r_hat));
  }

  void record(const Vector& coefficients, const Matrix* covariance) {
    coefficients_ = coefficients;
    record_estimates(result_, terms_, coefficients, covariance);
  }

  void simulate() {
    if (options_.spacing) spacing_ = *options_.spacing;
    if (spacing_ == 0) spacing_ = burn_in(*ensemble_, coefficients_);
    const std::uint32_t count = simulation_count();
    std::vector<Vector> statistics(terms_.width(), Vector(count));
    std::vector<Profile> profiles(options_.goodness_of_fit ? count : 0);
    std::vector<Graph> networks(options_.keep_networks ? count : 0);
    ergm::simulate(*ensemble_, coefficients_, count, spacing_, [&](auto i, const Chain& chain) {
      for (std::size_t k = 0; k < terms_.width(); ++k)
        statistics[k][i] = chain.statistics()[terms_.order()[k]];
      if (!networks.empty()) networks[i] = chain.network().graph();
      if (!profiles.empty()) profiles[i] = profile_of(chain.network().graph());
    });
    result_.simulations = count;
    result_.networks = std::move(networks);
    context_.note(fmt::format("Simulated {}, {} proposals apart.", counted(count, "network"),
                              with_commas(spacing_)));
    for (std::size_t k = 0; k < terms_.width(); ++k) {
      const ErgmCoefficient& term = result_.terms[k];
      result_.goodness.push_back(envelope_of("model", term.name, term.observed, statistics[k]));
    }
    if (!options_.goodness_of_fit) return;
    for (Envelope& envelope : compare_profiles(profile_of(graph_), profiles)) {
      result_.goodness.push_back(std::move(envelope));
    }
    if (graph_.node_count() > kMaxDistanceSources) {
      context_.note(fmt::format("Distances are estimated from a sample of {} authors.",
                                with_commas(kMaxDistanceSources)));
    }
  }

  /// Degeneracy at other coefficients says nothing of the model at its likelihood's maximum.
  [[nodiscard]] std::string_view sampled_elsewhere() const {
    if (result_.estimator == ErgmEstimator::given) return " at the given coefficients";
    return result_.estimator == ErgmEstimator::mple ? " at the pseudo-likelihood estimate" : "";
  }

  /// Where all pairs are alike, the fault is not that of a term.
  [[nodiscard]] Message cause_of(const FitError& error) const {
    const std::uint64_t authors = graph_.node_count();
    if (result_.links > 0 && result_.links < authors * (authors - 1) / 2) return error.message();
    return fmt::format("{} pair of authors is linked, so there is nothing for a model to explain.",
                       result_.links == 0 ? "no" : "every");
  }

  const Graph& graph_;
  const ErgmOptions& options_;
  const Context& context_;
  Terms terms_;
  ErgmResult result_;
  std::optional<Ensemble> ensemble_;
  Vector coefficients_;
  std::uint64_t spacing_ = 0;
};

}  // namespace

NetworkFit fit_network(const Observation& observed, const ErgmOptions& options,
                       const Context& context) {
  return NetworkJob(observed, options, context).run();
}

}  // namespace tiecast::ergm
