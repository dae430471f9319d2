// Scores a pair by its log-odds under an ERGM. On dated papers the model is one of links to come,
// given the network so far. On other input it is one of each link, given all the others.
#include <algorithm>
#include <utility>

#include "tiecast/ergm/pseudo/pseudo_likelihood.hpp"
#include "tiecast/methods/covariates/from_papers.hpp"
#include "tiecast/methods/ergm/forecast.hpp"
#include "tiecast/methods/ergm/model.hpp"
#include "tiecast/methods/families.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {
namespace {

// Without `isolates`, gwdegree would be spent on how few authors without links a file lists.
constexpr std::string_view kUndatedTerms = "edges+gwesp(0.5)+triangle+gwdegree(2)+isolates";

/// What release 0.1.0 took a formula to mean. It read nodefactor's second argument as `levels`, and
/// ignored the third of a geometrically weighted term.
std::string as_first_released(std::string formula) {
  std::vector<ergm::TermCall> calls = ergm::parse_formula(formula);
  std::ranges::reverse(calls);
  for (const ergm::TermCall& call : calls) {
    const bool factor = call.name == "nodefactor";
    if (!factor && call.name.find("gw") > 1) continue;
    const ergm::Argument* last = nullptr;
    for (const ergm::Argument& given : call.arguments) {
      if (given.name.empty() && call.arguments.size() == (factor ? 2 : 3)) last = &given;
    }
    for (const ergm::Argument& given : call.arguments) {
      if (given.name == "levels" || given.name == "cutoff") last = &given;
    }
    if (last == nullptr) continue;
    if (!factor) formula.replace(last->at, last->end - last->at, "cutoff=NULL");
    if (factor && last->name.empty()) formula.insert(last->at, "levels=");
  }
  return formula;
}

class ErgmMethod final : public Method {
 public:
  explicit ErgmMethod(const MethodOptions& options)
      : formula_(options.text("terms")), uses_years_(options.text("years") == "use") {
    if (formula_ != "auto") ergm::Terms::check(formula_);
  }

  [[nodiscard]] FieldSet fields() const override { return fields_for_covariates(formula_); }
  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                           const Context& context) const override {
    return ergm::model_of(estimate(training, task.horizon, context), task);
  }
  void save(const Dataset& training, int horizon, const ModelWriter& file,
            const Context& context) const override {
    const ergm::Fitted fitted = estimate(training, horizon, context);
    stored(fitted, file);
    file.field("repeats", fitted.repeats);
  }
  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& task,
                                            const ModelReader& file,
                                            const Context& context) const override {
    std::vector<double> repeats;
    if (file.has("repeats")) file.field("repeats", repeats);
    const bool forecast = !repeats.empty();
    file.require(!forecast || training.corpus.has_value(), "repeats");
    const std::string formula =
        file.has("repeats") ? formula_for(forecast) : as_first_released(formula_);
    ergm::Fitted fitted{
        {training.graph, terms_for(training, formula, forecast, context)}, {}, repeats};
    stored(fitted, file);
    const std::size_t size = fitted.survey.terms.size();
    file.require(fitted.coefficients.size() == size && (!forecast || repeats.size() == size),
                 "coefficients");
    return ergm::model_of(std::move(fitted), task);
  }

 private:
  static void stored(auto& fitted, const auto& file) {
    file.field("coefficients", fitted.coefficients);
    file.field("classes", fitted.survey.classes);
    file.field("class_of", fitted.survey.class_of);
    file.field("shared_partners", fitted.survey.partners);
  }

  static ergm::Terms terms_for(const Dataset& training, const std::string& formula, bool forecast,
                               const Context& context) {
    const auto now = forecast ? std::optional(ergm::last_full_year(training)) : std::nullopt;
    return {formula, {training.names, covariates_for(training, formula, context, now)}};
  }

  [[nodiscard]] std::string formula_for(bool forecast) const {
    if (formula_ != "auto") return formula_;
    return std::string(forecast ? ergm::kForecastTerms : kUndatedTerms);
  }

  [[nodiscard]] ergm::Fitted estimate(const Dataset& training, int horizon,
                                      const Context& context) const {
    std::optional<ergm::ForecastFit> forecast;
    if (uses_years_ && training.dated()) {
      forecast = ergm::fit_forecast(training, formula_for(true), horizon, context);
      if (!forecast) context.note("ergm: no new link follows earlier years, so years are ignored.");
    }
    const std::string formula = formula_for(forecast.has_value());
    const ergm::Survey survey(training.graph,
                              terms_for(training, formula, forecast.has_value(), context), context);
    if (forecast) return {survey, forecast->new_links, forecast->repeats};
    return {survey, ergm::fit_for_prediction(survey, context)};
  }

  std::string formula_;
  bool uses_years_;
};

}  // namespace

std::vector<MethodEntry> ergm_methods() {
  return {
      {"ergm",
       "A pair's log-odds under an exponential random graph model",
       {{"terms", takes::text(), "a formula, as for " + command("ergm"), "auto"},
        {"years", takes::one_of({"use", "ignore"}),
         "on dated papers, whether to model the links of coming years or the network as a whole",
         "use"}},
       [](const MethodOptions& options) { return std::make_unique<ErgmMethod>(options); }}};
}

}  // namespace tiecast
