#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <sstream>

#include "tests/evaluate/fixtures.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/report/markup.hpp"
#include "tiecast/workflow/describe.hpp"
#include "tiecast/workflow/ergm.hpp"
#include "tiecast/workflow/reports/parts.hpp"

namespace tiecast::test {
namespace {

using report::Figure;
using ::testing::Not;

const Figure& figure_named(const report::Report& page, const std::string& name) {
  for (const report::Section& section : page.sections) {
    for (const Figure& figure : section.figures) {
      if (figure.heading.name == name) return figure;
    }
  }
  throw std::runtime_error("there is no figure " + name);
}

std::vector<double> plotted(const Figure& figure, const std::string& column) {
  const std::size_t index =
      std::ranges::find(figure.data.columns, column) - figure.data.columns.begin();
  std::vector<double> values;
  for (const std::vector<Cell>& row : figure.data.rows) {
    const auto* count = std::get_if<std::int64_t>(&row.at(index));
    values.push_back(count != nullptr ? *count : std::get<double>(row[index]));
  }
  return values;
}

std::vector<report::Position> circles_in(const Figure& figure) {
  std::vector<report::Position> centers;
  std::istringstream lines(figure.svg);
  for (std::string line; std::getline(lines, line);) {
    report::Position at{};
    if (std::sscanf(line.c_str(), R"(<circle cx="%lf" cy="%lf")", &at.x, &at.y) == 2)
      centers.push_back(at);
  }
  return centers;
}

/// Where a tick's label stands, along the axis that anchors its labels so.
double tick_position(const Figure& figure, const std::string& label, const std::string& anchor) {
  const std::size_t end = figure.svg.find(fmt::format("\"{}\">{}</text>", anchor, label));
  report::Position at{};
  EXPECT_EQ(std::sscanf(&figure.svg.at(figure.svg.rfind('<', end)), R"(<text x="%lf" y="%lf")",
                        &at.x, &at.y),
            2);
  return anchor == "middle" ? at.x : at.y - 0.35 * report::kSmallFont;
}

void expect_sound(const report::Report& page) {
  for (const report::Section& section : page.sections) {
    for (const Figure& figure : section.figures) {
      for (const char* fault : {"nan", "inf"}) {
        EXPECT_THAT(figure.svg, Not(HasSubstr(fault))) << figure.heading.name;
      }
    }
  }
  for (const Message& paragraph : page.finding)
    EXPECT_THAT(paragraph.text(), Not(HasSubstr("nan")));
}

TEST(Figures, MarksStandWhereTheAxesSay) {
  const Figure figure = report::plot(
      {},
      {{"",
        {"x", true},
        {"y"},
        {{"", report::Mark::dots, 0, {{1, 2}, {10, -4}, {1000, 5}, {0, 1}, {5, kUndefined}}}}}});
  const std::vector<report::Position> marks = circles_in(figure);
  ASSERT_EQ(marks.size(), 3);
  EXPECT_NEAR(marks[0].x, tick_position(figure, "1", "middle"), 0.11);
  EXPECT_NEAR(marks[1].x, tick_position(figure, "10", "middle"), 0.11);
  EXPECT_NEAR(marks[2].x, tick_position(figure, "1,000", "middle"), 0.11);
  EXPECT_NEAR(marks[0].y, tick_position(figure, "2", "end"), 0.11);
  EXPECT_NEAR(marks[1].y, tick_position(figure, "−4", "end"), 0.11);
  EXPECT_NEAR(marks[2].y,
              (tick_position(figure, "4", "end") + tick_position(figure, "6", "end")) / 2, 0.11);
  EXPECT_EQ(plotted(figure, "y"), (std::vector<double>{2, -4, 5}));
}

TEST(Figures, ScalesHoldAnyValuesAndKeepLabelsApart) {
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const double size = std::pow(10, 24 * random.uniform() - 12);
    const bool log = round % 2 == 0;
    const double first = log ? size : size * random.normal();
    const std::vector values{first,
                             round % 5 == 0 ? first : first + size * std::exp(3 * random.normal())};
    const report::Scale scale({"", log}, values, 0, 120);
    for (const double value : values) EXPECT_NEAR(scale(value), 60, 60.01) << value;
    const auto& ticks = scale.ticks();
    ASSERT_FALSE(ticks.empty());
    for (std::size_t i = 1; i < ticks.size(); ++i) {
      EXPECT_NE(ticks[i].label, ticks[i - 1].label);
      EXPECT_GT(scale(ticks[i].value) - scale(ticks[i - 1].value),
                report::text_width(ticks[i].label + ticks[i - 1].label, report::kSmallFont) / 2);
    }
  }
}

TEST(Figures, EvaluationPlotsWhatWasMeasured) {
  const EvaluateOptions options{.methods = {{"katz"}},
                                .sweeps = {"view=unweighted,weighted", "beta=0.01,0.001"}};
  const Evaluation evaluation =
      evaluate(plan_random_splits(random_papers(150, 250, 1), {}), options, {});
  const report::Report page = evaluation_report(evaluation, options);
  expect_sound(page);

  const auto ap = [&](std::size_t i) { return evaluation.results[i].metrics[1]; };
  const Figure& sweep = figure_named(page, "sweep-beta");
  EXPECT_EQ(plotted(sweep, "beta"), (std::vector{0.001, 0.01, 0.001, 0.01}));
  EXPECT_EQ(plotted(sweep, "Average precision"),
            (std::vector{ap(1).value, ap(0).value, ap(3).value, ap(2).value}));
  EXPECT_EQ(sweep.data.rows[2][1], Cell("weighted"));
  const Figure& methods = figure_named(page, "methods");
  EXPECT_EQ(plotted(methods, "value")[2], ap(2).value);
  EXPECT_EQ(plotted(methods, "high")[2], ap(2).high);

  // The areas under the first method's curves are its metrics.
  const auto area = [&](const char* name, const char* across, const char* up, bool stairs) {
    const Figure& figure = figure_named(page, name);
    const std::vector<double> x = plotted(figure, across);
    const std::vector<double> y = plotted(figure, up);
    double sum = x[0] * y[0];
    for (std::size_t i = 1; figure.data.rows[i][0] == figure.data.rows[0][0]; ++i) {
      sum += (x[i] - x[i - 1]) * (stairs ? y[i] : (y[i] + y[i - 1]) / 2);
    }
    return sum;
  };
  EXPECT_NEAR(area("roc", "False positive rate", "True positive rate", false),
              evaluation.results[0].metrics[0].value, 1e-3);
  EXPECT_NEAR(area("precision-recall", "Recall", "Precision", true), ap(0).value, 1e-9);

  const Figure& confusion = figure_named(page, "confusion");
  const double hits = plotted(confusion, "true_positives")[0];
  EXPECT_EQ(hits + plotted(confusion, "false_negatives")[0], evaluation.splits[0].test_links);
  EXPECT_EQ(hits + plotted(confusion, "false_positives")[0], evaluation.splits[0].test_links);
}

TEST(Figures, OneTestLinkOneMethodAndConstantScores) {
  const auto constant =
      std::make_shared<FormulaMethod>([](const Dataset& data, const Task&, const Context&) {
        return std::make_unique<FormulaModel>(
            data.author_count(), [](NodeId, NodeId) { return 0.25; }, nullptr, true);
      });
  SplitPlan plan{.names = {"only"}};
  plan.make = [](std::size_t, const Context&) {
    return two_periods(network_of(4, {{0, 1}, {1, 2}, {2, 3}}), network_of(4, {{0, 2}}));
  };
  const EvaluateOptions options{.methods = {{"constant", constant}}};
  const report::Report page = evaluation_report(evaluate(plan, options, {}), options);
  expect_sound(page);
  EXPECT_EQ(plotted(figure_named(page, "roc"), "True positive rate"), (std::vector<double>{0, 1}));
  EXPECT_EQ(plotted(figure_named(page, "precision-recall"), "Precision"), std::vector{1.0 / 3});
  EXPECT_EQ(plotted(figure_named(page, "f-score"), "F score"), std::vector{0.5});
  EXPECT_EQ(plotted(figure_named(page, "calibration"), "Share that came true"),
            std::vector{1.0 / 3});
  EXPECT_THAT(page.finding[0].text(),
              HasSubstr("top 3 pairs, 33% came true, where guessing gets 33%"));
}

TEST(Figures, AnUndefinedValueSaysSoAndIsNotDrawn) {
  const Figure rows = report::interval_chart({}, {"a", "b"}, {{"mrr", kUndefined, {{0.5}, {}}}});
  EXPECT_EQ(circles_in(rows).size(), 1);
  EXPECT_THAT(rows.svg, HasSubstr(">undefined<"));
  const Figure empty =
      report::plot({}, {{"", {"x"}, {"y"}, {{"a", report::Mark::line, 0, {{1, kUndefined}}}}}});
  EXPECT_THAT(empty.svg, HasSubstr("No defined values"));
  expect_sound({.sections = {{.figures = {rows, empty}}}});
}

TEST(Figures, DescriptionPlotsTheCounts) {
  const Dataset data = papers_of(6, {{2000, {0, 1, 2}}, {2000, {3}}, {2002, {0, 4}}});
  const report::Report page = description_report(data, describe(data, {}, {}), {});
  expect_sound(page);
  EXPECT_EQ(plotted(figure_named(page, "degrees"), "Co-authors"), (std::vector<double>{1, 2, 3}));
  EXPECT_EQ(plotted(figure_named(page, "degrees"), "Authors"), (std::vector<double>{1, 2, 1}));
  EXPECT_THAT(figure_named(page, "degrees").heading.caption, HasSubstr("2 authors without"));
  EXPECT_EQ(plotted(figure_named(page, "papers-by-year"), "Papers"), (std::vector<double>{2, 1}));
  EXPECT_EQ(plotted(figure_named(page, "team-size-by-year"), "Authors per paper"),
            std::vector<double>(4, 2));
  EXPECT_EQ(figure_named(page, "chord").data.rows.size(), data.graph.link_count());

  const Dataset one_link = network_of(2, {{0, 1}});
  const report::Report least = description_report(one_link, describe(one_link, {}, {}), {});
  expect_sound(least);
  EXPECT_EQ(figure_named(least, "chord").data.rows.size(), 1);
}

TEST(Figures, ErgmPlotsEstimatesTracesAndEnvelopes) {
  const ErgmResult result = fit_ergm(random_network(16, 0.2, 3),
                                     {.terms = "edges + gwesp(0.25)",
                                      .effective_size = 40,
                                      .simulations = 20,
                                      .goodness_of_fit = true},
                                     {});
  const report::Report page = ergm_report(result);
  expect_sound(page);
  EXPECT_EQ(plotted(figure_named(page, "coefficients"), "low"),
            (std::vector{*result.terms[0].low, *result.terms[1].low}));
  EXPECT_EQ(plotted(figure_named(page, "traces"), "Statistic")[0], result.terms[0].traces[0][0]);
  const auto degree = std::ranges::find(result.goodness, "degree", &ergm::Envelope::measure);
  EXPECT_EQ(plotted(figure_named(page, "goodness-of-fit"), "y")[1], degree[1].mean);
}

TEST(Figures, ANeighborhoodHasItsLinksOfBothKinds) {
  const Dataset data = network_of(5, {{0, 1}, {0, 2}, {1, 3}, {3, 4}});
  const Figure figure =
      report::neighborhood({}, data, 0, std::vector<report::Suggestion>{{3, 0.25}}, true);
  std::vector<std::string> links;
  links.reserve(figure.data.rows.size());
  for (const auto& row : figure.data.rows) {
    links.push_back(std::get<std::string>(row[0]) + std::get<std::string>(row[1]) + ' ' +
                    std::get<std::string>(row[2]));
  }
  EXPECT_THAT(links, testing::UnorderedElementsAre("01 existing", "02 existing", "13 existing",
                                                   "03 predicted"));
  EXPECT_THAT(figure.svg, HasSubstr(">3 25%<"));
}

TEST(Markup, TextStaysTextAndIsCutBetweenCharacters) {
  EXPECT_EQ(report::escaped("<a b=\"c\">&\x01\xff\xef\xbf\xbf"),
            "&lt;a b=&quot;c&quot;&gt;&amp;\\x01��");
  EXPECT_EQ(report::script_string("</script>\"\\\n"), R"("\u003c/script>\u0022\u005c\u000a")");
  EXPECT_EQ(report::shortened("山田太郎左衛門", 10, 45), "山田太…");
  EXPECT_THAT(report::wrapped("katz:view=weighted,beta=0.1", 10, 110),
              testing::ElementsAre("katz:view=weighted,", "beta=0.1"));
}

}  // namespace
}  // namespace tiecast::test
