#include "tiecast/methods/auto/back_test.hpp"

#include <algorithm>
#include <cmath>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/methods/auto/examples.hpp"
#include "tiecast/methods/table.hpp"

namespace tiecast::forecaster {
namespace {

constexpr std::size_t kListLength = 10;
constexpr std::size_t kBestPairs = 100;
/// In a larger field, recall is that of a sample, and the best pairs are sought among the pairs of
/// the most active authors.
constexpr std::size_t kMostRows = 2500;

struct Outcome {
  float score;
  Pair pair;
  bool came;
};

/// How many of the best `count` came true, as a mean over the orders of ties. Candidates that are
/// not listed tie at the bottom, and `links` of all `candidates` came true.
double hits_in(std::vector<Outcome>& scored, std::size_t count, double candidates, double links) {
  const auto came = [&](auto wanted) {
    return std::ranges::count_if(scored,
                                 [&](auto each) { return each.came && wanted(each.score); });
  };
  if (scored.size() < count) {
    const double hits = came([](float) { return true; });
    return hits + (links - hits) * std::min(1.0, (count - scored.size()) /
                                                     std::max(1.0, candidates - scored.size()));
  }
  std::ranges::nth_element(scored, scored.begin() + count - 1, std::greater(), &Outcome::score);
  const float last = scored[count - 1].score;
  const double above =
      std::ranges::count_if(scored, [&](const Outcome& each) { return each.score > last; });
  return came([&](float score) { return score > last; }) +
         came([&](float score) { return score == last; }) * (count - above) /
             std::ranges::count(scored, last, &Outcome::score);
}

/// Keeps the best `count`, and their ties.
void keep_best(std::vector<Outcome>& scored, std::size_t count) {
  if (scored.size() <= count) return;
  std::ranges::nth_element(scored, scored.begin() + count - 1, std::greater(), &Outcome::score);
  std::erase_if(
      scored, [last = scored[count - 1].score](const Outcome& each) { return each.score < last; });
}

class NewLinkTest {
 public:
  NewLinkTest(const AutoFit& trial, const Graph& outcome, const Context& context)
      : past_(trial.now->history.data.graph),
        outcome_(outcome),
        context_(context),
        new_links_(links_that_came(past_, outcome, false)) {
    std::vector<NodeId> linked;
    std::vector<NodeId> others;
    for (NodeId u = 0; u < past_.node_count(); ++u) {
      if (past_.degree(u) > 0) others.push_back(u);
      if (new_links_[u] > 0) linked.push_back(u);
      links += new_links_[u] / 2;
    }
    known = others.size();
    Random(context.seed, "back-test").shuffle(linked);
    linked.resize(std::min(linked.size(), kMostRows));
    std::ranges::sort(authors = linked);
    std::ranges::sort(others, {},
                      [&](NodeId u) { return std::pair(-trial.models[near]->author_terms[u], u); });
    others.resize(std::min(others.size(), kMostRows));
    std::ranges::sort(others);
    std::ranges::set_union(authors, others, std::back_inserter(rows_));
  }

  struct Figures {
    double recall = 0;
    /// Half the width of its 95% interval.
    double margin = 0;
    double hits = 0;
  };

  Figures measure(const Model& model) const {
    std::vector<double> recalls(authors.size());
    std::vector<std::vector<Outcome>> best(worker_count(context_));
    for_each_row(model, rows_, {}, context_.silent(), [&](const Row& row, unsigned worker) {
      const NodeId u = row.source;
      std::vector<Outcome> list;
      list.reserve(row.targets.size());
      for (std::size_t i = 0; i < row.targets.size(); ++i)
        list.push_back({static_cast<float>(row.own[i]), {u, row.targets[i]}, false});
      // Partners take no more places than there are of them.
      keep_best(list, kBestPairs + past_.degree(u) + 1);
      std::erase_if(list, [&](const Outcome& each) {
        return each.pair.v == u || past_.linked(u, each.pair.v);
      });
      for (Outcome& each : list) {
        each.came = outcome_.linked(u, each.pair.v);
        // A pair of two of the rows counts in the lower one.
        if (each.pair.v > u || !std::ranges::binary_search(rows_, each.pair.v))
          best[worker].push_back(each);
      }
      if (best[worker].size() > 1000 * kBestPairs) keep_best(best[worker], kBestPairs);
      if (const auto at = std::ranges::lower_bound(authors, u); at != authors.end() && *at == u) {
        recalls[at - authors.begin()] =
            hits_in(list, kListLength, known - 1 - past_.degree(u), new_links_[u]) / new_links_[u];
      }
    });
    Figures figures;
    for (const double recall : recalls) figures.recall += recall / recalls.size();
    for (const double recall : recalls) figures.margin += std::pow(recall - figures.recall, 2);
    figures.margin = 1.96 * std::sqrt(figures.margin / (recalls.size() - 1) / recalls.size());
    for (std::size_t i = 1; i < best.size(); ++i)
      best[0].insert(best[0].end(), best[i].begin(), best[i].end());
    figures.hits =
        hits_in(best[0], kBestPairs, known * (known - 1) / 2 - past_.link_count(), links);
    return figures;
  }

  /// Those whose lists are judged.
  std::vector<NodeId> authors;
  double known = 0;
  double links = 0;

 private:
  const Graph& past_;
  const Graph& outcome_;
  const Context& context_;
  std::vector<float> new_links_;
  std::vector<NodeId> rows_;
};

/// With fewer links or authors, an interval would cover nearly everything.
constexpr std::size_t kFewestTested = 20;

std::string test_new_links(const AutoFit& trial, const Graph& outcome, bool dated,
                           const Context& context) {
  const NewLinkTest test(trial, outcome, context);
  const Dataset& past = trial.now->history.data;
  const bool countries = past.unit == "country";
  const std::string units = countries ? "countries" : past.unit + 's';
  if (test.authors.size() < kFewestTested) {
    return fmt::format("there were too few new links among known {} to tell ({:.0f}).", units,
                       test.links);
  }
  const Task task{.head_only = true};
  const auto ours = test.measure(*make_model(trial, task));
  const auto simple = test.measure(*make_method("adamic-adar")->fit(past, task, context.silent()));
  return fmt::format(
      "{} {}'s first {} suggestions held {:.1f}% of their {} {} (95% interval {:.1f}% to {:.1f}%, "
      "{}), against {:.1f}% by Adamic-Adar. Of the best {} pairs, {:.0f} came true, against "
      "{:.0f}.{}",
      countries ? "a" : "an", past.unit, kListLength, 100 * ours.recall, dated ? "new" : "hidden",
      past.unit == "author" ? "co-authors" : "partners",
      100 * std::max(0.0, ours.recall - ours.margin),
      100 * std::min(1.0, ours.recall + ours.margin),
      counted(test.authors.size(), past.unit, units), 100 * simple.recall, kBestPairs, ours.hits,
      simple.hits,
      dated ? "" : " Future links are far harder to find, and only dates can test that.");
}

/// The chance that a pair which came true has the higher score.
double area_under_curve(std::vector<Outcome> pairs) {
  std::ranges::sort(pairs, {}, &Outcome::score);
  double below = 0;
  double links = 0;
  double sum = 0;
  for (auto first = pairs.begin(), last = first; first != pairs.end(); first = last) {
    last = std::find_if(first, pairs.end(),
                        [&](const Outcome& each) { return each.score != first->score; });
    const double came = std::count_if(first, last, [](const Outcome& each) { return each.came; });
    const double others = last - first - came;
    sum += came * (below + others / 2);
    below += others;
    links += came;
  }
  return sum / (below * links);
}

// Most authors have fewer past partners than a list has places, so recall would say nothing.
std::string test_repeats(const AutoFit& trial, const Graph& outcome, const Context& context) {
  const Graph& past = trial.now->history.data.graph;
  std::vector<NodeId> rows(past.node_count());
  std::iota(rows.begin(), rows.end(), 0);
  Random(context.seed, "back-test").shuffle(rows);
  rows.resize(std::min(rows.size(), 4 * kMostRows));
  std::vector<Pair> pairs;
  for (const NodeId u : rows) {
    for (const NodeId v : past.neighbors(u)) {
      if (u < v) pairs.push_back({u, v});
    }
  }
  const std::vector<double> chances =
      score_pairs(*make_model(trial, {.links = Links::repeat}), pairs, context.silent());
  std::vector<Outcome> ours;
  ours.reserve(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    ours.push_back(
        {static_cast<float>(chances[i]), pairs[i], outcome.linked(pairs[i].u, pairs[i].v)});
  }
  const std::size_t came = std::ranges::count(ours, true, &Outcome::came);
  const std::size_t fewer = std::min(came, pairs.size() - came);
  if (fewer < kFewestTested) {
    return fmt::format("{} of {} wrote together again, which cannot test an order.",
                       with_commas(came), counted(pairs.size(), "pair"));
  }
  std::vector<Outcome> simple = ours;
  for (Outcome& each : simple) each.score = past.weight(each.pair.u, each.pair.v);
  const double area = area_under_curve(ours);
  // Birnbaum and Klose's bound on the variance, which leaves room for pairs that share a paper.
  const double margin = 1.96 * std::sqrt(area * (1 - area) / fewer);
  return fmt::format(
      "{:.0f}% of {} wrote together again. Such a pair ranked above one that did not {:.0f}% of "
      "the time (95% "
      "interval {:.0f}% to {:.0f}%), against {:.0f}% by their number of joint papers.",
      100.0 * came / pairs.size(), counted(pairs.size(), "pair"), 100 * area,
      100 * std::max(0.0, area - margin), 100 * std::min(1.0, area + margin),
      100 * area_under_curve(simple));
}

}  // namespace

std::string back_test(const AutoFit& trial, const Graph& outcome, WindowPlan plan, Links links,
                      const Context& context) {
  const std::string tested =
      plan.years == 0   ? (trial.now->history.data.corpus ? "hidden papers" : "hidden links")
      : plan.years == 1 ? std::to_string(plan.cutoff + 1)
                        : fmt::format("{}-{}", plan.cutoff + 1, plan.cutoff + plan.years);
  return fmt::format("Back-test on {}: {}", tested,
                     links == Links::repeat
                         ? test_repeats(trial, outcome, context)
                         : test_new_links(trial, outcome, plan.years > 0, context));
}

}  // namespace tiecast::forecaster
