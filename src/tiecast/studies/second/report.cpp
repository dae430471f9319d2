#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "tiecast/base/text.hpp"
#include "tiecast/report/markup.hpp"
#include "tiecast/studies/second/rerun.hpp"

namespace tiecast {
namespace {

using Reruns = std::vector<NetworkRerun>;

double auc_of(const Evaluation& evaluation, std::size_t method) {
  return evaluation.results[method].metrics[0].value;
}

/// "0.912 to 0.975", over the networks.
template <class Value>
std::string range_over(const Reruns& reruns, int decimals, Value value) {
  std::vector<double> values(reruns.size());
  std::ranges::transform(reruns, values.begin(), value);
  const auto [least, most] = std::ranges::minmax(values);
  const std::string low = fmt::format("{:.{}f}", least, decimals);
  const std::string high = fmt::format("{:.{}f}", most, decimals);
  return low == high ? low : low + " to " + high;
}

std::string our_aucs(const Reruns& reruns, Evaluation NetworkRerun::* run, std::size_t method) {
  return range_over(reruns, 3,
                    [&](const NetworkRerun& rerun) { return auc_of(rerun.*run, method); });
}

std::string published_aucs(const Reruns& reruns, std::size_t model) {
  return range_over(reruns, 2,
                    [&](const NetworkRerun& rerun) { return rerun.published.auc[model]; });
}

std::vector<Message> rerun_finding(const Reruns& reruns, const ReproduceOptions& options) {
  std::map<std::string, std::vector<std::string>> wins;
  for (const NetworkRerun& rerun : reruns) {
    wins[rerun.fair.results[rerun.fair.best].method].emplace_back(rerun.published.network);
  }
  std::string best;
  for (const auto& [method, networks] : wins) {
    best += fmt::format("{}{} on {}", best.empty() ? "" : "; ", method, listed(networks));
  }
  return {fmt::format(
              "With the test links hidden from every model, Word2Vec+MLP has an AUC of {}, where "
              "the study reports {}. The highest AUC here comes from {}.",
              our_aucs(reruns, &NetworkRerun::fair, 2), published_aucs(reruns, 2), best),
          fmt::format(
              "This reruns An unified approach to link prediction in collaboration networks, and "
              "adds the latent-space model that it names as future work, Adamic-Adar and auto. "
              "Each network's links are cut into ten folds, and {} "
              "hidden in turn. As in the study, hidden links are ranked against as many random "
              "non-links, which is a far easier task than finding them among all pairs.",
              counted(options.folds, "fold is", "folds are"))};
}

Table rerun_table(const Reruns& reruns) {
  Table table{
      {"network", "method", "AUC", "low", "high", "published AUC", "seconds", "published seconds"}};
  for (const NetworkRerun& rerun : reruns) {
    for (std::size_t i = 0; i < rerun.fair.results.size(); ++i) {
      const MethodResult& result = rerun.fair.results[i];
      const auto [auc, low, high] = result.metrics[0];
      const bool published = i < kPublishedModels;
      table.rows.push_back({rerun.published.network, result.method, auc, low, high,
                            published ? Cell(rerun.published.auc[i]) : Cell(),
                            std::round(1000 * mean_seconds(result)) / 1000,
                            published ? Cell(rerun.published.seconds[i]) : Cell()});
    }
  }
  return table;
}

Table flaw_table(const Reruns& reruns) {
  Table table{{"network", "ERGM, published", "ERGM of edges alone", "Word2Vec, published",
               "Word2Vec, test links in the walks", "Word2Vec, test links hidden"}};
  for (const auto& [published, fair, flawed] : reruns) {
    table.rows.push_back({published.network, published.auc[0], auc_of(flawed, 0), published.auc[2],
                          auc_of(flawed, 1), auc_of(fair, 2)});
  }
  return table;
}

report::Figure rerun_auc_figure(const Reruns& reruns) {
  std::vector<report::Panel> panels;
  report::Axis networks{"Network"};
  for (const NetworkRerun& rerun : reruns)
    networks.categories.emplace_back(rerun.published.network + 3);
  const std::vector<MethodResult>& methods = reruns.front().fair.results;
  for (std::size_t i = 0; i < methods.size(); ++i) {
    report::Series here{"This run", report::Mark::dots, 0};
    report::Series study{"Published", report::Mark::dots, 1};
    for (const NetworkRerun& rerun : reruns) {
      const double x = here.points.size();
      const auto [auc, low, high] = rerun.fair.results[i].metrics[0];
      here.points.push_back({x, auc, low, high});
      if (i < kPublishedModels) study.points.push_back({x, rerun.published.auc[i]});
    }
    panels.push_back({methods[i].method, networks, {"AUC", false, 0.75, 1}, {study, here}});
  }
  return report::plot(
      {"auc", "AUC beside the published figures", "Vertical lines are 95% intervals."},
      std::move(panels));
}

report::Figure rerun_roc_figure(const Reruns& reruns) {
  std::vector<report::Panel> panels;
  for (const NetworkRerun& rerun : reruns) {
    panels.push_back(roc_panel(rerun.fair, false));
    panels.back().title = rerun.published.network;
  }
  return report::plot(
      {"roc", "ROC curves", "On the last fold that was run. A straight stretch is a tie."},
      std::move(panels));
}

std::vector<Message> rerun_differences(const Reruns& reruns, const ReproduceOptions& options) {
  const auto fair = [&](std::size_t method) {
    return our_aucs(reruns, &NetworkRerun::fair, method);
  };
  const auto flawed = [&](std::size_t method) {
    return our_aucs(reruns, &NetworkRerun::flawed, method);
  };
  const auto set_aside = [](const NetworkRerun& rerun) {
    const SplitCounts counts = rerun.fair.mean_counts();
    return 100.0 * counts.set_aside.total() / (counts.set_aside.total() + counts.test_links);
  };
  const auto with_tosses = [&](std::size_t method) {
    return range_over(reruns, 2, [&](const NetworkRerun& rerun) {
      return std::lerp(auc_of(rerun.fair, method), 0.5, set_aside(rerun) / 100);
    });
  };
  return {
      message("Word2Vec+MLP. The study's code makes its random walks before it hides the test "
              "links, so the vectors have seen the answers. Done that way here, the AUC is {}; "
              "with the links hidden first it is {}.{}",
              flawed(1), fair(2),
              options.full
                  ? Message()
                  : message(" This run makes 10 walks per author and one pass over them, where the "
                            "study makes 100 and five; {} does as the study does.",
                            option("full"))),
      fmt::format(
          "ERGM. The study fits the edges term alone. That model gives all pairs one "
          "probability, and here it scores {}. The published AUC of {} arises because the "
          "simulation "
          "starts from the observed network, stops before it has forgotten it, and is then "
          "scored against it. The ERGM in this run adds shared partners and degrees, is fitted "
          "by pseudo-likelihood on the training links, and scores {}.",
          flawed(0), published_aucs(reruns, 0), fair(0)),
      fmt::format(
          "The study also reads the edges coefficient of ca-AstroPh, −6.7895, as a probability of "
          "0.4998. The logistic function turns it into {:.5f}, which is the network's density.",
          1 / (1 + std::exp(6.7895))),
      fmt::format(
          "GCN. The study reports {} and this run {}. Its code draws the training non-links "
          "once, which the network learns by heart, and sets the number of epochs for each "
          "network. Here they are drawn anew in every epoch, some links are kept out of each "
          "epoch's messages, and training stops by validation links.",
          published_aucs(reruns, 1), fair(1)),
      fmt::format(
          "Test links. The study makes one split, into 85% training, 5% validation and 10% test "
          "links. Here 10% are hidden too, and each method takes any validation links from the "
          "rest. Of the hidden links, {}% leave an author without any training link. They are "
          "set aside, since no model knows anything of that author, and this raises every AUC "
          "in this run. Counted as tosses of a coin, they would bring GCN to {} and Word2Vec+MLP "
          "to {}.",
          range_over(reruns, 1, set_aside), with_tosses(1), with_tosses(2)),
      std::string("Confusion matrices. The study picks each threshold on the test links. Here it "
                  "is picked on validation links, by the same Youden index."),
      std::string("Times. The published ones come from other machines and, for ERGM and Word2Vec, "
                  "from heavier settings. They give an order of magnitude and are no benchmark.")};
}

}  // namespace

report::Report second_study_report(const Reruns& reruns, const FeaturedNetwork& featured,
                                   const ReproduceOptions& options) {
  Table settings{{"name", "method"}};
  for (const auto& [title, spec] : second_study_methods(options.full))
    settings.rows.push_back({title, spec});
  return {
      "ERGM, GCN and Word2Vec on the arXiv networks",
      rerun_finding(reruns, options),
      {{"Accuracy and time",
        {},
        {rerun_auc_figure(reruns), rerun_roc_figure(reruns)},
        {{"AUC and time",
          "Means over the folds, with 95% intervals. Seconds are those of one fit and its scoring.",
          rerun_table(reruns)},
         {"The methods", "As tiecast evaluate takes them.", std::move(settings)}}},
       {fmt::format("A closer look at {}", reruns.front().published.network),
        {},
        {featured.confusion, featured.chord, featured.map},
        {{"The study's description of the network",
          "The file lists each link twice. That doubles the published density, and explains why "
          "its count of authors above 400 links is close to the true count above 200.",
          featured.statistics}}},
       {"Why the figures differ from the study's",
        rerun_differences(reruns, options),
        {},
        {{"AUC when the study's procedure is followed",
          "The column with test links in the walks shows a leak. It is no result.",
          flaw_table(reruns)}}}}};
}

}  // namespace tiecast
