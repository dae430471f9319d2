#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/ergm/goodness.hpp"
#include "tiecast/ergm/mcmc/bridge.hpp"
#include "tiecast/ergm/mcmc/ensemble.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/table/json.hpp"
#include "tiecast/table/table.hpp"

namespace tiecast {

/// `given` estimates nothing: the coefficients are the caller's.
enum class ErgmEstimator { mple, mle, ee, given };

/// What a model over years explains in each period: the pairs that link for the first time, with
/// terms read from the network before; or all links, with terms read from the period's own network.
enum class ErgmTemporal { fresh, all };

std::string_view name_of(ErgmEstimator estimator);

/// The coefficient that stands for minus infinity in an offset.
inline constexpr double kForbidding = -1000;

struct ErgmOptions {
  InputOptions input;
  std::string terms;
  /// Other formulas, to be fitted in the same way.
  std::vector<std::string> compare;
  /// The coefficients of offset() terms. They serve each formula that has such terms.
  std::vector<double> offsets;
  /// Tables of source, target and score, for edgecov.
  std::vector<std::string> pair_tables;

  /// Nothing: one network of all papers, or of those after `past`.
  std::optional<ErgmTemporal> temporal;
  int period_years = 1;
  /// Papers up to this year give the covariates, and later ones the links.
  std::optional<int> past;

  /// Nothing: by the terms and the size of the network.
  std::optional<ErgmEstimator> estimator;
  /// If not empty, nothing is estimated.
  std::vector<double> coefficients;
  ergm::SamplerOptions sampler;
  /// What `mle` needs of its last sample. Nothing: by the size of the network.
  std::optional<double> effective_size;
  /// Whether to simulate for the log-likelihood. Nothing: for a comparison or a small network.
  std::optional<bool> likelihood;

  /// A file of the authors to keep.
  std::string only;
  /// Keeps this many of the (listed) authors, by their links in the whole network.
  std::optional<std::uint32_t> best_connected;

  /// How many networks to simulate. Goodness of fit alone takes 100.
  std::optional<std::uint32_t> simulations;
  bool keep_networks = false;
  bool goodness_of_fit = false;
  /// Proposals before each simulated network. Nothing: as many as the chains need to forget.
  std::optional<std::uint64_t> spacing;
};

struct ErgmCoefficient {
  std::string name;
  double observed = 0;
  double estimate = 0;
  /// Absent for a coefficient that was given, and so are the 95% interval and the p-value.
  std::optional<double> se;
  std::optional<double> low;
  std::optional<double> high;
  std::optional<double> p;
  std::string reading;
  /// Of `mle`'s last sample: its mixing, and the statistic's thinned trace by chain.
  std::optional<ergm::Mixing> mixing;
  std::vector<std::vector<double>> traces;
};

struct ErgmResult {
  std::string formula;
  ErgmEstimator estimator = ErgmEstimator::mple;
  /// Nothing for the plain model.
  std::optional<double> taper;
  /// Those in the fit.
  Strings authors;
  std::uint64_t links = 0;
  /// Those that were free to link or not, summed over any periods.
  double pairs = 0;
  std::optional<ErgmTemporal> temporal;
  std::vector<YearRange> periods;

  /// Why the fit failed, and what to try. If so, only names and observed values are filled in.
  Message failure;
  bool degenerate = false;
  std::vector<ErgmCoefficient> terms;
  /// The proposals between two points of a trace.
  std::uint64_t trace_interval = 0;

  /// The number of coefficients that were estimated.
  std::size_t freedom = 0;
  std::optional<ergm::LogLikelihood> log_likelihood;
  /// Where that is all that the estimator knows.
  std::optional<double> log_pseudo_likelihood;
  /// The fits of the compared formulas.
  std::vector<ErgmResult> others;

  std::uint32_t simulations = 0;
  std::vector<Graph> networks;
  /// The model's own statistics whenever networks were simulated; the rest on request.
  std::vector<ergm::Envelope> goodness;

  std::uint64_t proposals = 0;
  double read_seconds = 0;
  double fit_seconds = 0;
  double likelihood_seconds = 0;
  double simulate_seconds = 0;

  [[nodiscard]] bool converged() const { return failure.empty(); }
  [[nodiscard]] std::optional<double> aic() const;
  [[nodiscard]] std::optional<double> bic() const;
};

/// Throws UsageError, so that a wrong call fails before anything is read.
void check_ergm_options(const ErgmOptions& options);

/// The fields of papers that its formulas read.
FieldSet fields_for(const ErgmOptions& options);

/// A fit that fails is a result. Wrong options throw UsageError, and unusable input InputError.
ErgmResult fit_ergm(const ErgmOptions& options, const Context& context);
/// The same, on data in memory; `options.input` serves only to read side tables.
ErgmResult fit_ergm(const Dataset& data, const ErgmOptions& options, const Context& context);

/// One row per coefficient. Throws FitError for a fit that failed.
Table coefficient_table(const ErgmResult& result);
/// One row per formula, with its likelihood, AIC and BIC.
Table comparison_table(const ErgmResult& result);
/// One column per formula, with each estimate and its standard error as a journal prints them.
Table estimates_table(const ErgmResult& result);
Table goodness_table(const ErgmResult& result);
/// The log-likelihood, AIC and BIC in words. Empty without them.
std::string likelihood_sentence(const ErgmResult& result);
Json to_json(const ErgmResult& result);
/// A table with the columns network, source and target.
void write_simulated_networks(const ErgmResult& result, TableSink& sink);

}  // namespace tiecast
