// What two people have written together: how much, how lately, over how long, and in what teams.
// It is read from the source's papers when it is needed, so nothing is kept.

#include <cmath>

#include "tiecast/base/text.hpp"
#include "tiecast/methods/auto/evidence.hpp"

namespace tiecast::forecaster {
namespace {

class PastWork final : public Saved<PastWork> {
 public:
  void pair_features(const History& history, PairTable& table) const override {
    enum { papers, recent, small_teams, idle, length, shares };
    const NodeId u = table.source();
    if (table.size() == 0 || !history.data.graph.linked(u, table.targets()[0])) return;
    table.fill(papers, [&](NodeId v) { return history.data.graph.weight(u, v); });
    if (history.papers_of.empty()) return columns::soft_log(table[papers], 1);
    table.fill(idle, [](NodeId) { return 40; });
    for (const PaperId paper : history.papers_of[u]) {
      const auto team = history.corpus().teams[paper];
      const auto age = static_cast<float>(history.age(paper));
      for (const NodeId v : team) {
        const std::ptrdiff_t row = table.row_of(v);
        if (row < 0) continue;
        table[recent][row] += decayed(kQuickDecay, history.age(paper));
        table[small_teams][row] += decayed(kSlowDecay, history.age(paper)) / (team.size() - 1);
        table[idle][row] = std::min(table[idle][row], age);
        table[length][row] = std::max(table[length][row], age);
      }
    }
    for (std::size_t i = 0; i < table.size(); ++i) {
      const std::size_t fewer =
          std::min(history.papers_of[u].size(), history.papers_of[table.targets()[i]].size());
      table[shares][i] = table[papers][i] / fewer;
      table[length][i] = std::max(table[length][i] - table[idle][i], 0.0F);
    }
    for (const std::size_t column : {papers, idle, length}) columns::soft_log(table[column], 1);
    for (const std::size_t column : {recent, small_teams}) columns::soft_log(table[column], 0.05);
  }

  [[nodiscard]] std::string reason(const History& history, NodeId u, NodeId v) const override {
    const float papers = history.data.graph.weight(u, v);
    if (papers == 0) return {};
    if (history.papers_of.empty()) return "they have worked together";
    const std::string count = counted(std::lround(papers), "joint paper");
    const int year = history.last_joint_year(u, v);
    return year == kNoYear ? count
                           : fmt::format("{}{} in {}", count, papers > 1 ? ", the last" : "", year);
  }

  [[nodiscard]] std::string doubt(const History& history, NodeId u, NodeId v) const override {
    return reason(history, u, v);
  }

  static void fields(auto& /*self*/, const auto& /*file*/) {}
};

}  // namespace

EvidenceKind past_work_evidence() {
  return {.name = "past-work",
          .pair_features = {"joint papers", "recent joint papers", "joint papers in small teams",
                            "years since the last joint paper", "years of joint work",
                            "share of joint papers"},
          .prepare = [](const Dataset&) -> EvidenceBuilder {
            return [](const History&, AuthorFeatures, const Context&) {
              return std::make_unique<PastWork>();
            };
          },
          .load = PastWork::load};
}

}  // namespace tiecast::forecaster
