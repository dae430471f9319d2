#include "tiecast/workflow/ergm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/ergm/mcmc/equilibrium.hpp"
#include "tiecast/ergm/mcmc/likelihood.hpp"
#include "tiecast/ergm/mcmc/simulation.hpp"
#include "tiecast/ergm/terms/stable_formula.hpp"
#include "tiecast/graph/groups.hpp"
#include "tiecast/workflow/ergm/subnetwork.hpp"

namespace tiecast {
namespace {

// The sizes, in links, up to which each estimator is the default.
constexpr std::uint64_t kLinksForLikelihood = 5'000;
constexpr std::uint64_t kLinksForEquilibrium = 50'000;
constexpr std::uint64_t kMaxKeptLinks = 100'000'000;

bool simulates(const ErgmOptions& options) {
  return options.simulations || options.goodness_of_fit || options.keep_networks;
}

ErgmEstimator choose_estimator(const ErgmOptions& options, const ergm::Terms& terms,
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
                 : "Estimator: maximum pseudo-likelihood (mple). It has no valid standard "
                   "errors for these terms and does not test for degeneracy; mle does both.";
    case ErgmEstimator::mle:
      return "Estimator: MCMC maximum likelihood (mle).";
    case ErgmEstimator::ee:
      return "Estimator: equilibrium expectation (ee). It gives no standard errors; mle does.";
    case ErgmEstimator::given:
      break;
  }
  return "The coefficients are given, not estimated.";
}

std::string reading_of(const ErgmCoefficient& term, const ergm::Statistic& statistic, bool alone) {
  if (statistic.unit.empty()) {
    return fmt::format("{} pair is linked with probability {:.3g}",
                       alone ? "Every" : "Where no other term applies, a",
                       1 / (1 + std::exp(-term.estimate)));
  }
  // Enough digits to tell a small effect from none.
  const int digits = std::clamp(
      2 - static_cast<int>(std::floor(std::log10(std::max(std::abs(term.estimate), 1e-9)))), 3, 10);
  return fmt::format("{} multiplies the odds of a link by {:.{}g}{}", statistic.unit,
                     std::exp(term.estimate), digits,
                     term.se && *term.low < 0 && *term.high > 0 ? ", which may be chance" : "");
}

/// One fit, from the bound terms to the simulations.
class ErgmJob {
 public:
  ErgmJob(const Dataset& data, const ErgmOptions& options, const Context& context)
      : graph_(data.graph),
        options_(options),
        context_(context),
        terms_(options.terms, data.names, data.attributes),
        result_{.formula = options.terms,
                .estimator = choose_estimator(options, terms_, graph_.link_count()),
                .taper = options.sampler.taper,
                .authors = data.names,
                .links = graph_.link_count()} {}

  ErgmResult run() && {
    check_sizes();
    context_.note(result_.taper ? fmt::format("Model: tapered ERGM, width {}.", *result_.taper)
                                : "Model: plain ERGM.");
    context_.note(estimator_sentence(result_.estimator, terms_.independent()));
    const Stopwatch clock;
    try {
      estimate();
      result_.fit_seconds = clock.seconds();
      if (simulates(options_)) simulate();
      result_.simulate_seconds = clock.seconds() - result_.fit_seconds;
    } catch (const ergm::Degenerate& error) {
      result_.degenerate = true;
      fail(message("the model is degenerate{}: {}. {}", sampled_elsewhere(), error.what(),
                   advice(true)),
           clock);
    } catch (const ergm::Unconverged& error) {
      fail(message("{}. {}", error.what(), advice(false)), clock);
    } catch (const FitError& error) {
      fail(cause_of(error), clock);
    }
    if (ensemble_) result_.proposals = ensemble_->spent();
    return std::move(result_);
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
    std::optional<ergm::Survey> survey;
    if (!given) ergm::require_affordable(survey.emplace(graph_, terms_, context_));
    const ergm::Chain start(terms_, graph_, context_);
    for (std::size_t k = 0; k < terms_.size(); ++k) {
      result_.terms.push_back({terms_.statistics()[k].name, start.statistics()[k]});
    }
    if (result_.estimator != ErgmEstimator::mple || simulates(options_)) {
      ensemble_.emplace(start, options_.sampler, context_);
    }
    if (given) return record(options_.coefficients, nullptr);

    const ergm::PseudoFit pseudo = ergm::fit_pseudo_likelihood(*survey, context_);
    if (ensemble_) ensemble_->watch(pseudo.information);
    if (result_.estimator == ErgmEstimator::mple) {
      const ergm::Matrix covariance = ergm::Spectrum(pseudo.information).inverse();
      record(pseudo.coefficients, terms_.independent() ? &covariance : nullptr);
    } else if (result_.estimator == ErgmEstimator::ee) {
      record(ergm::fit_by_equilibrium(*ensemble_, pseudo), nullptr);
    } else {
      maximise(pseudo);
    }
  }

  void maximise(const ergm::PseudoFit& pseudo) {
    const double wanted = options_.effective_size.value_or(result_.links <= 2000 ? 400 : 64);
    const ergm::LikelihoodFit fit = ergm::maximise_likelihood(*ensemble_, pseudo, wanted);
    record(fit.coefficients, &fit.covariance);
    spacing_ = ergm::spacing_for(*ensemble_, fit.sample);
    const ergm::DrawSummary summary(fit.sample.draws);
    result_.trace_interval = fit.sample.interval;
    for (std::size_t k = 0; k < terms_.size(); ++k) {
      result_.terms[k].mixing = summary.mixing[k];
      for (const auto& chain : fit.sample.draws) {
        std::vector<double>& trace = result_.terms[k].traces.emplace_back();
        for (const ergm::Vector& draw : chain) trace.push_back(draw[k]);
      }
    }
    context_.note(fmt::format(
        "Converged after {} proposals in {} chains: effective sample size {:.0f}, R-hat {:.3f}.",
        with_commas(ensemble_->spent()), fit.sample.draws.size(), summary.worst.effective_size,
        summary.worst.r_hat));
  }

  void record(const ergm::Vector& coefficients, const ergm::Matrix* covariance) {
    coefficients_ = coefficients;
    for (std::size_t k = 0; k < terms_.size(); ++k) {
      ErgmCoefficient& term = result_.terms[k];
      term.estimate = coefficients[k];
      if (covariance != nullptr) {
        term.se = std::sqrt((*covariance)(k, k));
        term.low = term.estimate - 1.959964 * *term.se;
        term.high = term.estimate + 1.959964 * *term.se;
      }
      term.reading = reading_of(term, terms_.statistics()[k], terms_.size() == 1);
    }
  }

  void simulate() {
    if (options_.spacing) spacing_ = *options_.spacing;
    if (spacing_ == 0) spacing_ = ergm::burn_in(*ensemble_, coefficients_);
    const std::uint32_t count = simulation_count();
    std::vector<ergm::Vector> statistics(terms_.size(), ergm::Vector(count));
    std::vector<ergm::Profile> profiles(options_.goodness_of_fit ? count : 0);
    std::vector<Graph> networks(options_.keep_networks ? count : 0);
    ergm::simulate(*ensemble_, coefficients_, count, spacing_,
                   [&](auto i, const ergm::Chain& chain) {
                     for (std::size_t k = 0; k < terms_.size(); ++k)
                       statistics[k][i] = chain.statistics()[k];
                     if (!networks.empty()) networks[i] = chain.network().graph();
                     if (!profiles.empty()) profiles[i] = ergm::profile_of(chain.network().graph());
                   });
    result_.simulations = count;
    result_.networks = std::move(networks);
    context_.note(fmt::format("Simulated {}, {} proposals apart.", counted(count, "network"),
                              with_commas(spacing_)));
    for (std::size_t k = 0; k < terms_.size(); ++k) {
      const ErgmCoefficient& term = result_.terms[k];
      result_.goodness.push_back(
          ergm::envelope_of("model", term.name, term.observed, statistics[k]));
    }
    if (!options_.goodness_of_fit) return;
    for (ergm::Envelope& envelope : ergm::compare_profiles(ergm::profile_of(graph_), profiles)) {
      result_.goodness.push_back(std::move(envelope));
    }
    if (graph_.node_count() > ergm::kMaxDistanceSources) {
      context_.note(fmt::format("Distances are estimated from a sample of {} authors.",
                                with_commas(ergm::kMaxDistanceSources)));
    }
  }

  /// Degeneracy at other coefficients says nothing of the model at its likelihood's maximum.
  [[nodiscard]] std::string_view sampled_elsewhere() const {
    if (result_.estimator == ErgmEstimator::given) return " at the given coefficients";
    return result_.estimator == ErgmEstimator::mple ? " at the pseudo-likelihood estimate" : "";
  }

  /// Milder terms and a taper together: on a large network neither is enough alone.
  [[nodiscard]] Message milder_model() const {
    const ErgmEstimator quickest =
        result_.links <= kLinksForLikelihood ? ErgmEstimator::mle : ErgmEstimator::ee;
    const Message estimator = options_.estimator.value_or(quickest) == quickest
                                  ? Message()
                                  : " " + option("estimator", name_of(quickest));
    if (const auto stable = ergm::stable_formula(options_.terms)) {
      return message("{} {}{}", option("terms", *stable),
                     option("taper", result_.taper.value_or(2)), estimator);
    }
    return option("taper", result_.taper ? *result_.taper / 2 : 2) + estimator;
  }

  [[nodiscard]] Message advice(bool degenerate) const {
    if (result_.estimator == ErgmEstimator::given) {
      return degenerate
                 ? message("Try other coefficients, or {}.", option("taper", 2))
                 : message("Try more {}, or set {}.", option("max-proposals"), option("spacing"));
    }
    const Message quicker = result_.estimator == ErgmEstimator::mple
                                ? Message()
                                : message(", or use {}{}", option("estimator", "mple"),
                                          result_.taper ? " without the taper" : "");
    return message("Try {}. Or {}fit a part of the network ({}){}.", milder_model(),
                   degenerate ? Message() : message("allow more {}, ", option("max-proposals")),
                   option("best-connected"), quicker);
  }

  /// Where all pairs are alike, the fault is not that of a term.
  [[nodiscard]] Message cause_of(const FitError& error) const {
    const std::uint64_t authors = graph_.node_count();
    if (result_.links > 0 && result_.links < authors * (authors - 1) / 2) return error.message();
    return fmt::format("{} pair of authors is linked, so there is nothing for a model to explain.",
                       result_.links == 0 ? "no" : "every");
  }

  void fail(Message why, const Stopwatch& clock) {
    result_.failure = std::move(why);
    result_.fit_seconds = clock.seconds();
    for (ErgmCoefficient& term : result_.terms) term = {term.name, term.observed};
  }

  const Graph& graph_;
  const ErgmOptions& options_;
  const Context& context_;
  ergm::Terms terms_;
  ErgmResult result_;
  std::optional<ergm::Ensemble> ensemble_;
  ergm::Vector coefficients_;
  std::uint64_t spacing_ = 0;
};

}  // namespace

void check_ergm_options(const ErgmOptions& options) {
  if (trim(options.terms).empty()) {
    throw UsageError(message("give the model, such as {}.", option("terms", "edges + gwesp(0.5)")));
  }
  ergm::Terms::check(options.terms);
  if (options.sampler.taper && options.estimator == ErgmEstimator::mple) {
    throw UsageError(message("{} needs {} or ee.", option("taper"), option("estimator", "mle")));
  }
  if (!options.coefficients.empty() && (options.estimator || !simulates(options))) {
    throw UsageError(message("{} goes with {} or {}, and without {}.", option("coefficients"),
                             option("simulate"), option("gof"), option("estimator")));
  }
  if (options.spacing && !simulates(options)) {
    throw UsageError(
        message("{} goes with {} or {}.", option("spacing"), option("simulate"), option("gof")));
  }
}

ErgmResult fit_ergm(const ErgmOptions& options, const Context& context) {
  check_ergm_options(options);
  const Stopwatch clock;
  const Dataset data = Input::read(options.input, context).dataset(context);
  const double read_seconds = clock.seconds();
  ErgmResult result = fit_ergm(data, options, context);
  result.read_seconds = read_seconds;
  return result;
}

ErgmResult fit_ergm(const Dataset& data, const ErgmOptions& options, const Context& context) {
  check_ergm_options(options);
  Dataset whole = data;
  whole.attributes = attributes_for(data, options.terms);
  const Dataset part = ergm_subnetwork(whole, options, context);
  return ErgmJob(part, options, context).run();
}

}  // namespace tiecast
