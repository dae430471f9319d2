#include "tiecast/workflow/evaluate/split_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/error.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {
namespace {

SplitPlan plan_years(const Input& input, std::vector<int> years, int horizon,
                     const Context& context) {
  const std::optional<YearRange> range = input.years();
  if (!range) {
    throw InputError(message(
        "a split by year needs papers with years, and this input has none. Use {}, {} or {}.",
        option("holdout"), option("folds"), option("test")));
  }
  std::ranges::sort(years);
  years.erase(std::unique(years.begin(), years.end()), years.end());
  SplitPlan plan{.kind = SplitKind::year, .horizon = horizon};
  for (const int year : years) {
    if (year < range->first || year >= range->last) {
      throw InputError(
          message("{} leaves no {} links: the papers run from {} to {}. Choose a year with papers "
                  "up to it and after it.",
                  option("split-year", year), year < range->first ? "training" : "test",
                  range->first, range->last));
    }
    if (year + horizon > range->last) {
      context.note(fmt::format("The papers end in {}, so the test after {} covers {}, not {}.",
                               range->last, year, counted(range->last - year, "year"), horizon));
    }
    plan.names.push_back(std::to_string(year));
  }
  plan.description = fmt::format("Training on papers up to {}, testing on the next {}",
                                 listed(plan.names), counted(horizon, "year"));
  plan.make = [input, years, horizon](std::size_t index, const Context& inner) {
    return split_of(input.split_by_year(years[index], horizon, inner));
  };
  return plan;
}

SplitPlan plan_files(const Input& input, InputOptions files, const SplitOptions& options,
                     const Context& context) {
  SplitPlan plan{.kind = SplitKind::file, .names = {"test"}};
  plan.horizon = options.horizon.value_or(plan.horizon);
  plan.description =
      fmt::format("Training on {}, testing on {}", listed(files.files), listed(options.test_files));
  files.files = options.test_files;
  files.nodes.clear();
  const Input test = Input::read(files, context);
  if (input.years() && test.years() && test.years()->first <= input.years()->last) {
    context.note(fmt::format(
        "The test side starts in {} and the training side ends in {}, so this is not purely a "
        "forecast.",
        test.years()->first, input.years()->last));
  }
  plan.make = [input, test](std::size_t, const Context& inner) {
    return split_of(input.split_against(test, inner));
  };
  return plan;
}

}  // namespace

void SplitOptions::check() const {
  std::vector<Message> given;
  if (!years.empty()) given.push_back(option("split-year"));
  if (!test_files.empty()) given.push_back(option("test"));
  if (holdout || repeats) given.push_back(option(holdout ? "holdout" : "repeats"));
  if (folds) given.push_back(option("folds"));
  if (given.size() > 1) {
    throw UsageError(message("{} belong to different splits. Choose one.", listed(given)));
  }
  if (horizon && random())
    throw UsageError(message("{} counts years; a random split has none.", option("horizon")));
  if (holdout && !(*holdout > 0 && *holdout < 1)) {
    throw UsageError(message("{} leaves no {} links. Give a share between 0 and 1, such as 0.1.",
                             option("holdout", *holdout), *holdout >= 1 ? "training" : "test"));
  }
  if (horizon.value_or(1) < 1 || repeats.value_or(1) < 1 || folds.value_or(2) < 2) {
    throw UsageError(message("{} and {} start at 1, and {} at 2.", option("horizon"),
                             option("repeats"), option("folds")));
  }
}

SplitPlan plan_random_splits(const Dataset& data, const SplitOptions& options) {
  options.check();
  const unsigned count = options.folds.value_or(options.repeats.value_or(1));
  SplitPlan plan{.kind = options.folds ? SplitKind::folds : SplitKind::holdout};
  for (unsigned i = 1; i <= count; ++i) plan.names.push_back(std::to_string(i));
  if (options.folds) {
    if (count > data.graph.link_count()) {
      throw InputError(message("{} leaves folds with no test links: the network has {}.",
                               option("folds", count), counted(data.graph.link_count(), "link")));
    }
    plan.description = fmt::format("Hiding each of {} folds of the links in turn", count);
    plan.make = [data, count](std::size_t index, const Context& context) {
      return fold_split(data, count, index, context.seed);
    };
    return plan;
  }
  const double share = options.holdout.value_or(0.1);
  plan.description = fmt::format("Hiding a random {:g}% of the links{}", 100 * share,
                                 count > 1 ? fmt::format(", {} times", count) : "");
  plan.make = [data, share](std::size_t index, const Context& context) {
    return holdout_split(data, share, mix(context.seed, index));
  };
  return plan;
}

SplitPlan plan_splits(const InputOptions& files, const SplitOptions& options,
                      const Context& context) {
  options.check();
  const Input input = Input::read(files, context);
  if (!options.test_files.empty()) return plan_files(input, files, options, context);
  const int usual = Task{}.horizon;
  if (!options.years.empty()) {
    return plan_years(input, options.years, options.horizon.value_or(usual), context);
  }
  const YearRange range = input.years().value_or(YearRange{0, 0});
  const int horizon = options.horizon.value_or(std::min(usual, (range.last - range.first + 1) / 2));
  if (options.random() || horizon == 0) return plan_random_splits(input.dataset(context), options);
  if (input.years() && range.last - horizon < range.first) {
    throw InputError(
        message("{} leaves no training links: the papers run from {} to {}. Test on fewer years.",
                option("horizon", horizon), range.first, range.last));
  }
  return plan_years(input, {range.last - horizon}, horizon, context);
}

}  // namespace tiecast
