#include "tiecast/studies/first/design.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace tiecast {
namespace {

class DesignBuilder {
 public:
  using Position = std::optional<std::size_t>;

  DesignBuilder(bool weights, bool papers) : weights_(weights), papers_(papers) {}

  /// Nothing where the data lacks the view.
  Position add(std::string predictor, std::string view, double parameter, std::string method) {
    if ((view == "weighted" && !weights_) || (view == "bipartite" && !papers_)) return {};
    design_.settings.push_back(
        {std::move(predictor), std::move(view), parameter, std::move(method)});
    return design_.settings.size() - 1;
  }

  Position on_view(const std::string& name, const std::string& view, std::string_view key = {},
                   double value = kUndefined) {
    const std::string option = key.empty() ? "" : fmt::format(",{}={}", key, value);
    return add(name, view, value, fmt::format("{}:view={}{}", name, view, option));
  }

  void match(const std::string& hypothesis, const std::string& predictor, Position better,
             Position baseline, bool counted = true) {
    if (!better || !baseline) return;
    auto contrast = std::ranges::find_if(design_.contrasts, [&](const StudyContrast& known) {
      return known.hypothesis == hypothesis && known.predictor == predictor;
    });
    if (contrast == design_.contrasts.end()) {
      contrast = design_.contrasts.insert(contrast, {hypothesis, predictor, counted, {}});
    }
    contrast->matches.push_back({*better, *baseline});
  }

  /// Returns the unweighted and the bipartite setting.
  std::pair<Position, Position> on_all_views(const std::string& name, bool bipartite_counts,
                                             std::string_view key = {}, double value = kUndefined) {
    const Position plain = on_view(name, "unweighted", key, value);
    match("H2a", name, on_view(name, "weighted", key, value), plain);
    const Position bipartite = on_view(name, "bipartite", key, value);
    match("H2b", name, bipartite, plain, bipartite_counts);
    return {plain, bipartite};
  }

  StudyDesign build() && {
    std::ranges::stable_sort(design_.contrasts, {}, &StudyContrast::hypothesis);
    return std::move(design_);
  }

 private:
  bool weights_;
  bool papers_;
  StudyDesign design_;
};

// Five steps on the bipartite view reach two co-authors away, and each costs beta squared. So one
// side is given the other's reach and cost: first the bipartite view, then the unweighted one.
void add_katz(DesignBuilder& design, double beta) {
  const auto [plain, bipartite] = design.on_all_views("katz", false, "beta", beta);
  if (!bipartite) return;
  const std::string far = "katz-reach-5";
  const std::string far_method =
      fmt::format("katz:view=bipartite,beta={:.6g},steps=10", std::sqrt(beta));
  design.match("H2b", far, design.add(far, "bipartite", beta, far_method), plain);
  const std::string near = "katz-reach-2";
  const std::string near_method =
      fmt::format("katz:view=unweighted,beta={:.6g},steps=2", beta * beta);
  design.match("H2b", near, bipartite, design.add(near, "unweighted", beta, near_method), false);
}

}  // namespace

StudyDesign study_design(bool weights, bool papers, bool fine) {
  const std::vector<double> tenths{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};
  const std::vector<double> grid = fine ? tenths : std::vector{0.1, 0.3, 0.5, 0.7, 0.9};
  std::vector<double> exponents = fine ? tenths : std::vector{0.1, 0.2, 0.5};
  exponents.push_back(1);

  DesignBuilder design(weights, papers);
  const auto recurrence = design.on_view("recurrence", "unweighted");
  design.match("H1a", "recurrence", design.on_view("recurrence", "weighted"), recurrence);
  design.match("H1b", "team-size", design.add("team-size", "bipartite", kUndefined, "team-size"),
               recurrence);
  // On the bipartite view these two only rank existing links, which is H1a over again.
  design.on_all_views("common-neighbors", false);
  design.on_all_views("cosine", false);
  const auto hops = design.on_view("graph-distance", "unweighted", "alpha", 0);
  for (const double alpha : exponents) {
    design.match("H2a", "graph-distance",
                 design.on_view("graph-distance", "weighted", "alpha", alpha), hops);
  }
  for (const double beta : grid) add_katz(design, beta);
  for (const double alpha : grid) design.on_all_views("rooted-pagerank", true, "alpha", alpha);
  return std::move(design).build();
}

}  // namespace tiecast
