#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tiecast/graph/dataset.hpp"
#include "tiecast/latent/summary/summary.hpp"
#include "tiecast/report/report.hpp"
#include "tiecast/table/json.hpp"

namespace tiecast {

enum class LatentLikelihood { exact, case_control };

struct LatentOptions {
  /// Each combination of the two is fitted, and the best is kept.
  std::vector<std::size_t> dimensions = {2};
  std::vector<std::size_t> clusters = {0};
  /// A formula of ERGM terms that do not depend on other links.
  std::string covariates = {};
  bool sociality = true;
  /// Nothing, for these three: by the size of the network.
  std::optional<LatentLikelihood> likelihood = {};
  std::optional<double> effective_size = {};
  std::optional<std::size_t> max_iterations = {};
};

/// A coefficient or a variance.
struct LatentTerm {
  std::string name;
  latent::Estimate estimate;
  ergm::Mixing mixing;
  std::string reading;
};

struct LatentCandidate {
  std::size_t dimensions;
  std::size_t clusters;
  bool converged;
  /// NaN unless it converged.
  double waic;
  double bic;
};

struct LatentResult {
  Dataset data;
  /// The one that was chosen.
  latent::Specification model;
  bool exact = true;
  std::vector<LatentCandidate> candidates;
  /// Why the fit failed, and what to try. If so, nothing below is filled in.
  Message failure;

  latent::Posterior posterior;
  /// Beside the posterior's traces.
  std::vector<LatentTerm> terms;
  latent::Parameters positions;
  /// By author. Those that the model lacks are empty.
  latent::Vector radii;
  std::vector<latent::Estimate> socialities;
  std::vector<latent::Vector> cluster_chances;
  std::vector<ergm::Envelope> goodness;
  double fit_seconds = 0;

  /// The likeliest, from 0.
  [[nodiscard]] std::uint32_t cluster_of(NodeId u) const;
};

/// Throws UsageError, so that a wrong call fails before anything is read.
void check_latent_options(const LatentOptions& options);
/// A fit that fails is a result. Unusable input throws InputError.
LatentResult fit_latent(const Dataset& data, const LatentOptions& options, const Context& context);

std::string latent_headline(const LatentResult& result);
Table coefficient_table(const LatentResult& result);
Table candidate_table(const LatentResult& result);
/// Without rows, for a model without clusters.
Table cluster_table(const LatentResult& result);
void write_positions(const LatentResult& result, TableSink& sink);
void write_draws(const LatentResult& result, TableSink& sink);
/// Posterior means by pair: of all pairs with the exact likelihood, and otherwise of the links.
void write_distances(const LatentResult& result, TableSink& sink, const Context& context);
/// All but the positions.
Json to_json(const LatentResult& result);
report::Report latent_report(const LatentResult& result, const Context& context);

}  // namespace tiecast
