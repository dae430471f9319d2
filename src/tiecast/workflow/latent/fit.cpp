#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "tiecast/base/error.hpp"
#include "tiecast/base/stopwatch.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/ergm/terms/terms.hpp"
#include "tiecast/latent/likelihood.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/workflow/latent.hpp"

namespace tiecast {
namespace {

/// Up to here, the exact likelihood takes seconds.
constexpr NodeId kExactAuthors = 200;
constexpr NodeId kMostExactAuthors = 2000;
constexpr double kNotFitted = std::numeric_limits<double>::quiet_NaN();

void require_fittable(const Dataset& data, const LatentOptions& options) {
  const std::uint64_t n = data.author_count();
  if (data.graph.link_count() == 0 || data.graph.link_count() == n * (n - 1) / 2) {
    throw InputError(
        fmt::format("{} pair is linked, so nothing tells the authors' positions apart.",
                    data.graph.link_count() == 0 ? "no" : "every"));
  }
  if (const std::size_t most = std::ranges::max(options.clusters); 2 * most > n) {
    throw InputError(message("{} are too few for {}. Give {} a lower number.", counted(n, "author"),
                             counted(most, "cluster"), option("clusters")));
  }
  if (options.likelihood == LatentLikelihood::exact && n > kMostExactAuthors) {
    throw InputError(
        message("the exact likelihood takes up to {} authors, and there are {}. Leave out {}.",
                with_commas(kMostExactAuthors), with_commas(n), option("likelihood")));
  }
}

/// Gives the model its covariates, and returns what they are.
std::vector<ergm::Statistic> bind_covariates(latent::Specification& model, const Dataset& data,
                                             const std::string& formula, const Context& context) {
  if (formula.empty()) return {};
  const ergm::Terms terms(formula, {data.names, covariates_for(data, formula, context)});
  if (!terms.independent()) {
    throw UsageError(message(
        "{} takes only terms that do not depend on other links, such as nodematch. Positions and "
        "socialities stand in for triangles and degrees; {} fits those.",
        option("covariates"), command("ergm")));
  }
  if (terms.size() > latent::kMostCovariates) {
    throw UsageError(message("{} gives {} coefficients, and the most is {}. Choose fewer levels.",
                             option("covariates"), terms.size(), latent::kMostCovariates));
  }
  model.covariates = {terms.size(), [terms](NodeId u, NodeId v, double* values) {
                        terms.change({.u = u, .v = v}, values);
                      }};
  const std::vector<std::size_t> dependent =
      ergm::Spectrum(latent::design_products(model)).dependent();
  std::vector<std::string> names;
  for (const std::size_t k : dependent) {
    if (k > 0) names.push_back(terms.statistics()[k - 1].name);
  }
  if (names.size() == 1) {
    throw InputError(fmt::format(
        "{} is the same for every pair, and the model has an intercept already. Leave it out.",
        names[0]));
  }
  if (!names.empty()) {
    throw InputError(
        fmt::format("the effects of {} cannot be told apart. Leave one out.", listed(names)));
  }
  return terms.statistics();
}

std::vector<LatentTerm> terms_of(const latent::Posterior& posterior,
                                 const latent::Specification& model,
                                 std::span<const ergm::Statistic> covariates) {
  std::vector<LatentTerm> terms;
  for (const latent::Trace& trace : posterior.traces) {
    latent::Vector pooled;
    for (const latent::Vector& chain : trace.values)
      pooled.insert(pooled.end(), chain.begin(), chain.end());
    terms.push_back({{}, latent::estimate_of(std::move(pooled)), trace.mixing, {}});
  }
  auto term = terms.begin();
  const auto describe = [&](std::string name, std::string reading) {
    term->name = std::move(name);
    term++->reading = std::move(reading);
  };
  const double intercept = term->estimate.mean;
  describe(
      "intercept",
      fmt::format(
          "{} usual authors {}", covariates.empty() ? "Two" : "Where no covariate applies, two",
          intercept > 0
              ? fmt::format("are as likely to be linked as not at a distance of {:.3g}", intercept)
              : fmt::format("in one place are linked with probability {:.3g}",
                            latent::logistic(intercept))));
  for (const ergm::Statistic& covariate : covariates) {
    describe(covariate.name,
             fmt::format("{} multiplies the odds of a link by {:.4g}, at the same distance",
                         covariate.unit, std::exp(term->estimate.mean)));
  }
  describe(
      "position_variance",
      fmt::format("Positions{} have a standard deviation of {:.3g} on each axis",
                  model.clusters > 1 ? " within a cluster" : "", std::sqrt(term->estimate.mean)));
  if (model.sociality) {
    describe(
        "sociality_variance",
        fmt::format("One standard deviation of sociality multiplies the odds of a link by {:.3g}",
                    std::exp(std::sqrt(term->estimate.mean))));
  }
  return terms;
}

Message failure_of(const LatentResult& fit, double wanted_size) {
  constexpr double kMostTemperature = 1.15;
  if (!(fit.posterior.temperature <= kMostTemperature)) {
    return message("the sample of pairs is too noisy for this network in {}. Give fewer with {}{}.",
                   counted(fit.model.dimensions, "dimension"), option("dimensions"),
                   fit.data.author_count() <= kMostExactAuthors
                       ? ", or use " + option("likelihood", "exact")
                       : Message());
  }
  for (std::size_t k = 0; k < fit.terms.size(); ++k) {
    const LatentTerm& term = fit.terms[k];
    // The variances follow the coefficients, and have no size to reach.
    const double least_size = k <= fit.model.covariates.count ? wanted_size / 3 : 0;
    if (term.mixing.r_hat <= ergm::kMaxRHat && term.mixing.effective_size >= least_size) continue;
    return message(
        "the sampler did not converge: after {}, its chains have not mixed in {} (R-hat {:.2f}, "
        "with {:.0f} effective draws). Allow more with {}.",
        counted(fit.posterior.iterations, "iteration"), term.name, term.mixing.r_hat,
        term.mixing.effective_size, option("max-iterations", 4.0 * fit.posterior.iterations));
  }
  return {};
}

/// The positions on which BIC compares clusters. Each model's own would favour more clusters, since
/// its prior has pulled them into that many.
struct CommonPositions {
  latent::Parameters positions;
  double log_likelihood;
};

CommonPositions common_positions(const LatentResult& fit, const Context& context) {
  latent::Likelihood likelihood(fit.model.graph.links(), fit.model.covariates);
  Random random(context.seed, "latent criterion");
  likelihood.use(fit.exact ? latent::all_pairs(fit.positions.authors())
                           : latent::nearby_pairs(fit.model, fit.positions, random));
  latent::Parameters gradient;
  return {fit.positions, likelihood.evaluate(fit.positions, gradient, true)};
}

/// Finds the positions and the criteria. The first fit that converged gives `common`.
LatentCandidate judge(LatentResult& fit, std::optional<CommonPositions>& common,
                      const Context& context) {
  const latent::Specification& model = fit.model;
  const std::span<const latent::Draw> draws = fit.posterior.draws;
  LatentCandidate candidate{model.dimensions, model.clusters, fit.failure.empty(), kNotFitted,
                            kNotFitted};
  if (!candidate.converged) return candidate;
  if (fit.exact) {
    latent::PairMeans means = latent::pair_means(model, fit.posterior, context);
    candidate.waic = means.waic;
    fit.positions = latent::closest_parameters(model, std::move(means.chances),
                                               latent::aligned_mean(draws), context);
  } else {
    candidate.waic = latent::sampled_waic(model, fit.posterior, context);
    fit.positions = latent::aligned_mean(draws.last(std::min<std::size_t>(draws.size() / 2, 8)));
  }
  latent::to_principal_axes(fit.positions);
  if (!common) common = common_positions(fit, context);
  candidate.bic =
      latent::conditional_bic(model, common->positions, common->log_likelihood, context);
  return candidate;
}

void describe_authors(LatentResult& fit) {
  const std::vector<latent::Draw>& draws = fit.posterior.draws;
  fit.radii = latent::position_radii(draws, fit.positions);
  if (fit.model.clusters > 0)
    fit.cluster_chances = latent::cluster_chances(draws, fit.model.clusters);
  for (NodeId u = 0; u < fit.positions.authors() && fit.model.sociality; ++u) {
    latent::Vector values(draws.size());
    for (std::size_t i = 0; i < draws.size(); ++i) values[i] = draws[i].parameters.sociality(u);
    fit.socialities.push_back(latent::estimate_of(std::move(values)));
  }
}

/// The fit with the lowest value of a criterion so far, or else the first that failed.
struct BestLatentFit {
  double LatentCandidate::* criterion;
  std::optional<LatentResult> fit = {};
  LatentCandidate figures = {};

  void offer(LatentResult other, const LatentCandidate& its) {
    if (fit && !(its.converged && (!figures.converged || its.*criterion < figures.*criterion)))
      return;
    fit = std::move(other);
    figures = its;
  }
};

}  // namespace

std::uint32_t LatentResult::cluster_of(NodeId u) const {
  if (cluster_chances.empty()) return 0;
  return std::ranges::max_element(cluster_chances[u]) - cluster_chances[u].begin();
}

void check_latent_options(const LatentOptions& options) {
  if (options.covariates.empty()) return;
  for (const ergm::TermCall& call : ergm::parse_formula(options.covariates)) {
    if (call.offset)
      throw UsageError(
          ergm::point_at(options.covariates, call.at, "a latent-space model takes no offset."));
  }
  ergm::Terms::check(options.covariates);
}

LatentResult fit_latent(const Dataset& data, const LatentOptions& options, const Context& context) {
  const Stopwatch clock;
  require_fittable(data, options);
  latent::Specification model{.graph = data.graph.unweighted(), .sociality = options.sociality};
  const std::vector<ergm::Statistic> covariates =
      bind_covariates(model, data, options.covariates, context);
  const bool exact = options.likelihood ? options.likelihood == LatentLikelihood::exact
                                        : data.author_count() <= kExactAuthors;
  const latent::SamplerOptions sampler{
      exact, options.effective_size.value_or(exact ? 400 : 50),
      options.max_iterations.value_or(
          exact ? 10'000 : std::clamp<NodeId>(20'000'000 / data.author_count(), 800, 4000))};
  // BIC is given the positions, so it compares only models whose positions are of one kind.
  BestLatentFit best{&LatentCandidate::waic};
  std::vector<LatentCandidate> candidates;
  for (const std::size_t dimensions :
       std::set(options.dimensions.begin(), options.dimensions.end())) {
    BestLatentFit of_these{&LatentCandidate::bic};
    std::optional<CommonPositions> common;
    for (const std::size_t clusters : std::set(options.clusters.begin(), options.clusters.end())) {
      model.dimensions = dimensions;
      model.clusters = clusters;
      LatentResult fit{.data = data, .model = model, .exact = exact};
      fit.posterior = latent::sample_posterior(model, sampler, context);
      fit.terms = terms_of(fit.posterior, model, covariates);
      fit.failure = failure_of(fit, sampler.effective_size);
      candidates.push_back(judge(fit, common, context));
      of_these.offer(std::move(fit), candidates.back());
    }
    best.offer(*std::move(of_these.fit), of_these.figures);
  }
  LatentResult result = *std::move(best.fit);
  result.candidates = std::move(candidates);
  if (result.failure.empty()) {
    describe_authors(result);
    if (!exact || result.posterior.restarted) {
      context.note(
          message("These authors can be arranged in many ways, and the intervals hold for the best "
                  "that was found. Another {} shows how much that matters.",
                  option("seed")));
    }
  } else {
    result.terms.clear();
  }
  result.fit_seconds = clock.seconds();
  return result;
}

}  // namespace tiecast
