#include "tiecast/workflow/ergm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tiecast/base/text.hpp"
#include "tiecast/workflow/goodness.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast {
namespace {

constexpr std::size_t kMostTraces = 12;

report::Figure coefficient_figure(const ErgmResult& result) {
  std::vector<std::string> labels;
  report::IntervalColumn column{"Coefficient (log-odds of a link)", 0};
  for (const ErgmCoefficient& term : result.terms) {
    labels.push_back(term.name);
    column.rows.push_back(
        {term.estimate, term.low.value_or(kUndefined), term.high.value_or(kUndefined)});
  }
  return report::interval_chart(
      {"coefficients", "Coefficients",
       std::ranges::any_of(result.terms, [](const auto& term) { return term.se.has_value(); })
           ? "Lines are 95% intervals. A term to the right of 0 makes links more likely."
           : "These coefficients have no intervals."},
      labels, {column});
}

report::Figure trace_figure(const ErgmResult& result) {
  std::vector<report::Panel> panels;
  for (const ErgmCoefficient& term :
       std::span(result.terms).first(std::min(result.terms.size(), kMostTraces))) {
    if (term.traces.empty()) continue;
    report::Panel panel{term.name, {.title = "Draw", .low = 0, .whole = true}, {"Statistic"}};
    for (std::size_t chain = 0; chain < term.traces.size(); ++chain) {
      report::Series series{"", report::Mark::curve, chain, {}, fmt::format("chain {}", chain + 1)};
      for (const double value : term.traces[chain])
        series.points.push_back({series.points.size() + 1.0, value});
      panel.x.high = std::fmax(panel.x.high, series.points.size());
      panel.series.push_back(std::move(series));
    }
    panel.series.push_back(
        {"Observed", report::Mark::guide, 0, {{0, term.observed}, {panel.x.high, term.observed}}});
    panels.push_back(std::move(panel));
  }
  return report::plot(
      {"traces", "Traces of the sampler",
       fmt::format("Each line is a chain, with {} between draws. In a sound fit they mix and stay "
                   "around the observed value.{}",
                   counted(result.trace_interval, "proposal"),
                   result.terms.size() > kMostTraces
                       ? fmt::format(" The first {} terms are shown.", kMostTraces)
                       : "")},
      std::move(panels));
}

std::string ergm_headline(const ErgmResult& result) {
  std::vector<std::string> raising;
  std::vector<std::string> lowering;
  std::vector<std::string> unclear;
  for (const ErgmCoefficient& term : result.terms) {
    if (term.name == "edges" || !term.low) continue;
    (*term.low > 0 ? raising : *term.high < 0 ? lowering : unclear).push_back(term.name);
  }
  std::string text = fmt::format(
      "The model {} describes {} among {}.", result.formula,
      counted(result.links, result.temporal == ErgmTemporal::fresh ? "new link" : "link"),
      counted(result.authors.size(), "author"));
  const auto add = [&](const char* opening, const std::vector<std::string>& names) {
    if (!names.empty()) text += fmt::format(" {} {}.", opening, listed(names));
  };
  add("Links are more likely with", raising);
  add("Links are less likely with", lowering);
  add("There is no clear effect of", unclear);
  return text;
}

Message fit_verdict(const ErgmResult& result) {
  if (result.temporal) return "Intervals come from a bootstrap of the periods.";
  const std::string verdict =
      goodness_verdict(result.goodness, counted(result.simulations, "simulated network"));
  if (!verdict.empty()) return verdict;
  return message("The fit was not checked against simulated networks; {} does that.",
                 option("gof"));
}

}  // namespace

ErgmResult with_goodness_of_fit(ErgmResult result, const Dataset& data, ErgmOptions options,
                                const Context& context) {
  constexpr std::uint64_t kQuickLinks = 2000;
  if (options.goodness_of_fit || options.temporal || result.links > kQuickLinks) return result;
  options.estimator.reset();
  options.effective_size.reset();
  options.coefficients.clear();
  options.compare.clear();
  options.offsets.clear();
  for (const ErgmCoefficient& term : result.terms) {
    (term.name.starts_with("offset(") ? options.offsets : options.coefficients)
        .push_back(term.estimate);
  }
  options.goodness_of_fit = true;
  options.keep_networks = false;
  Context inner = context;
  inner.on_note = nullptr;
  ErgmResult checked = fit_ergm(data, options, inner);
  if (!checked.converged()) {
    context.note("Goodness of fit is not in the report: " + checked.failure);
    return result;
  }
  result.simulations = checked.simulations;
  result.goodness = std::move(checked.goodness);
  return result;
}

report::Report ergm_report(const ErgmResult& result) {
  constexpr std::array kEstimators{"maximum pseudo-likelihood", "maximum likelihood, by simulation",
                                   "equilibrium expectation", "the command line"};
  report::Section tables{
      "Tables",
      {},
      {},
      {{"Coefficients", "Low and high bound the 95% interval.", coefficient_table(result)},
       {"Goodness of fit", "Observed counts beside the mean and the middle 95% of simulated ones.",
        goodness_table(result)}}};
  if (!result.others.empty()) {
    tables.tables.push_back(
        {"Models", "The lower its AIC and BIC, the better a model.", comparison_table(result)});
    tables.tables.push_back(
        {"Estimates of all models",
         "Standard errors are in parentheses. Stars mark p below 0.05, 0.01 and 0.001.",
         estimates_table(result)});
  }
  report::Section figures{"Figures", {}, {coefficient_figure(result)}};
  if (result.trace_interval > 0) figures.figures.push_back(trace_figure(result));
  if (!result.goodness.empty() && result.goodness.back().measure != "model") {
    figures.figures.push_back(goodness_figure(result.goodness));
  }
  return {"What explains who is linked?",
          {ergm_headline(result), message("The coefficients{} come from {}. {} {}",
                                          result.taper ? " of this tapered model" : "",
                                          kEstimators[static_cast<std::size_t>(result.estimator)],
                                          fit_verdict(result), likelihood_sentence(result))},
          {std::move(figures), tables}};
}

}  // namespace tiecast
