// How much each author has published of late, and at what stage of a career. The start model turns
// these into the chance that they publish again, which is one more feature.

#include <cmath>

#include "tiecast/base/parallel.hpp"
#include "tiecast/methods/auto/evidence.hpp"

namespace tiecast::forecaster {
namespace {

/// One author's papers, summed up.
struct Career {
  double papers = 0;
  double slow = 0;
  double quick = 0;
  double team_size = 0;
  double first_author = 0;
  double last_author = 0;
  std::array<int, 5> by_age{};
  int idle = 255;
  int length = 0;

  Career() = default;
  Career(const History& history, NodeId author) {
    for (const PaperId paper : history.papers_of[author]) {
      const auto team = history.corpus().teams[paper];
      const int age = history.age(paper);
      const double weight = decayed(kSlowDecay, age);
      papers += 1;
      slow += weight;
      quick += decayed(kQuickDecay, age);
      team_size += weight * std::log(team.size());
      first_author += team.front() == author ? weight : 0;
      last_author += team.back() == author ? weight : 0;
      if (age < std::ssize(by_age)) ++by_age[age];
      idle = std::min(idle, age);
      length = std::max(length, age);
    }
  }
};

class Activity final : public Saved<Activity> {
 public:
  Activity() = default;
  Activity(const History& history, AuthorFeatures features, const Context& context) {
    const std::size_t authors = history.data.author_count();
    std::vector<float> output(authors);
    std::vector<float> seniority(authors);
    parallel_for(context, authors, 256, [&](auto begin, auto end, unsigned) {
      for (NodeId u = begin; u < end; ++u) {
        if (history.papers_of[u].empty()) continue;
        const Career career(history, u);
        output[u] = std::log(career.quick + 0.02);
        seniority[u] = std::log(career.papers);
        const double active_years =
            std::ranges::count_if(career.by_age, [](int papers) { return papers > 0; });
        const std::array<double, kOwnFeatures> values{
            seniority[u],
            std::log(career.slow + 0.05),
            output[u],
            std::log1p(career.by_age[0]),
            std::log1p(career.by_age[1]),
            std::log1p(career.idle),
            std::min(career.idle, 12) / 4.0,
            active_years,
            career.papers == 1 ? 1.0 : 0.0,
            std::log1p(std::min(career.length - career.idle, 20)),
            career.team_size / career.slow,
            career.first_author / career.slow,
            career.last_author / career.slow};
        std::ranges::copy(values, features[u]);
      }
    });
    parallel_for(context, authors, 256, [&](auto begin, auto end, unsigned) {
      for (NodeId u = begin; u < end; ++u) {
        double around = 0;
        double seniors = 0;
        history.slow.for_each_neighbor(u, [&](NodeId z, float weight) {
          around += weight * output[z];
          // A tie between two established authors is of the kind that is forecast.
          seniors += seniority[z] > 0 ? weight : 0;
        });
        if (history.slow.degree(u) == 0) continue;
        features[u][kOwnFeatures] = around / history.slow.strength(u);
        features[u][kOwnFeatures + 1] = seniors / history.slow.strength(u);
      }
    });
    output_ = std::move(output);
    seniority_ = std::move(seniority);
  }

  void pair_features(const History& /*history*/, PairTable& table) const override {
    table.fill(0,
               [&, own = output_[table.source()]](NodeId v) { return std::abs(own - output_[v]); });
    table.fill(1, [&, own = seniority_[table.source()]](NodeId v) {
      return std::abs(own - seniority_[v]);
    });
  }

  [[nodiscard]] std::string doubt(const History& history, NodeId u, NodeId v) const override {
    const NodeId quieter = std::pair(output_[u], u) < std::pair(output_[v], v) ? u : v;
    const int last = history.last_joint_year(quieter, quieter);
    if (history.year && last != kNoYear && last < *history.year) {
      return fmt::format("{} has no paper here after {}", history.name(quieter), last);
    }
    const bool alone =
        std::ssize(history.papers_of[quieter]) == std::lround(history.data.graph.weight(u, v));
    return alone ? fmt::format("{} has no paper here but these", history.name(quieter)) : "";
  }

  static void fields(auto& self, const auto& file) {
    file.field("output", self.output_);
    file.field("seniority", self.seniority_);
  }

 private:
  static constexpr std::size_t kOwnFeatures = 13;

  SharedArray<float> output_;
  SharedArray<float> seniority_;
};

EvidenceBuilder prepare_activity(const Dataset& data) {
  if (!data.corpus) return {};
  return [](const History& history, AuthorFeatures features, const Context& context) {
    return std::make_unique<Activity>(history, features, context);
  };
}

}  // namespace

EvidenceKind activity_evidence() {
  return {.name = "activity",
          .author_features = {"papers", "recent papers", "very recent papers",
                              "papers in the last year", "papers in the year before", "idle years",
                              "long idleness", "active years of the last five", "only one paper",
                              "length of the career", "team size", "share as first author",
                              "share as last author", "recent papers of co-authors",
                              "share of established co-authors", "staying active"},
          .pair_features = {"gap in recent papers", "gap in papers"},
          .prepare = prepare_activity,
          .load = Activity::load};
}

}  // namespace tiecast::forecaster
