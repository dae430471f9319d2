// Terms of a covariate of pairs. None of them depends on other links.
#include <fmt/core.h>

#include "tiecast/base/error.hpp"
#include "tiecast/ergm/terms/term.hpp"

namespace tiecast::ergm {
namespace {

/// base + slope * the pair's value.
class PairTerm final : public Term {
 public:
  PairTerm(PairCovariate values, Statistic statistic, double base, double slope)
      : values_(std::move(values)), base_(base), slope_(slope) {
    statistics_ = {std::move(statistic)};
  }
  void change(const Dyad& dyad, double* out) const override {
    *out = base_ + slope_ * dyad.value_of(values_);
  }
  [[nodiscard]] Reach reach() const override { return Reach::attributes; }
  [[nodiscard]] const PairCovariate* covariate() const override { return &values_; }

 private:
  PairCovariate values_;
  double base_;
  double slope_;
};

const PairCovariate& covariate_named(const TermArguments& arguments, const std::string& name) {
  const auto& known = arguments.data().covariates.pairs;
  if (const auto found = known.find(name); found != known.end()) return found->second;
  if (name == "past_ties" || name == "previous_ties" || name == "closeness" || name == "topics") {
    throw InputError(
        message("this term needs an earlier period than the links that it explains. {} has one "
                "with {} or {}.",
                command("ergm"), option("temporal"), option("past")));
  }
  throw InputError(message(
      "there is no covariate of pairs called \"{}\". Papers give topics, closeness, past_ties and "
      "same_institution, and {} takes a table of your own, under its file's name.",
      name, option("edgecov")));
}

std::unique_ptr<Term> make_edgecov(const TermArguments& arguments) {
  const std::string name = arguments.word("x", "a covariate of pairs, such as \"topics\"");
  const std::string unit = name == "topics" ? "Having identical topics, rather than none in common,"
                           : name == "past_ties" ? "An earlier link"
                                                 : "Each unit of " + name;
  return std::make_unique<PairTerm>(covariate_named(arguments, name),
                                    Statistic{"edgecov." + name, unit}, 0, 1);
}

/// As in btergm.
std::unique_ptr<Term> make_memory(const TermArguments& arguments) {
  struct Coding {
    const char* type;
    const char* unit;
    double base;
    double slope;
  };
  constexpr Coding kCodings[] = {
      {"stability", "Each of the two steps from no link to a link in the period before", -1, 2},
      {"autoregression", "A link in the period before", 0, 1},
      {"innovation", "Having had no link in the period before", 1, -1},
      {"loss", "Having had no link in the period before", 0, -1}};
  constexpr const char* kTypes = "stability, autoregression, innovation or loss";
  if (arguments.has("lag")) static_cast<void>(arguments.number("lag", 1, 1));
  const std::string type = arguments.has("type") ? arguments.word("type", kTypes) : "stability";
  for (const Coding& coding : kCodings) {
    if (coding.type != type) continue;
    return std::make_unique<PairTerm>(covariate_named(arguments, "previous_ties"),
                                      Statistic{"memory." + type, coding.unit}, coding.base,
                                      coding.slope);
  }
  arguments.reject("type", kTypes);
}

}  // namespace

std::vector<TermEntry> pair_terms() {
  return {{{"edgecov"}, {"x"}, make_edgecov}, {{"memory"}, {"type", "lag"}, make_memory}};
}

}  // namespace tiecast::ergm
