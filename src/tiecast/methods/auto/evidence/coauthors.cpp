// The co-authors whom two people have in common: how many, and resource allocation through them on
// the slowly and the quickly decayed network.

#include <cmath>

#include "tiecast/base/text.hpp"
#include "tiecast/methods/auto/evidence.hpp"
#include "tiecast/methods/auto/overlap.hpp"

namespace tiecast::forecaster {
namespace {

class Coauthors final : public Saved<Coauthors> {
 public:
  Coauthors() = default;
  Coauthors(const History& history, const Context& context) {
    // Decay tells which co-authors matter. A network gives no such hint, so it keeps nearly all.
    const std::uint32_t most = history.data.corpus ? 64 : 256;
    const std::size_t authors = history.data.author_count();
    const Profiles closest =
        build_profiles(authors, authors, most, context, [&](NodeId u, SparseRow& sums) {
          history.slow.for_each_neighbor(u, [&](NodeId z, float weight) { sums.add(z, weight); });
        });
    const auto allocation = [&](const Graph& graph, SharedArray<float>& inverse_strength) {
      std::vector<float> inverses;
      for (const double strength : strengths(graph))
        inverses.push_back(strength > 0 ? 1 / strength : 0);
      inverse_strength = std::move(inverses);
      return reweighed(closest, [&](NodeId u, WeightedId z) {
        return graph.weight(u, z.id) * std::sqrt(inverse_strength[z.id]);
      });
    };
    SharedArray<float> unused;
    common_ = {allocation(history.slow, inverse_strength_), authors, most, history.prominence,
               allocation(history.quick, unused)};
    std::vector<float> inverses(authors);
    for (NodeId u = 0; u < authors; ++u)
      inverses[u] = 1.0F / std::max<std::size_t>(closest[u].size(), 1);
    inverse_degree_ = std::move(inverses);
  }

  void retrieve(NodeId u, Shortlist& shortlist) const override { common_.retrieve(u, shortlist); }

  void pair_features(const History& /*history*/, PairTable& table) const override {
    enum {
      slow,
      quick,
      count,
      any,
      slow_share,
      count_share,
      strong,
      most_shared,
      all_shared,
      unshared,
      others_unshared,
      several
    };
    common_.add_all_to(table, slow);
    table.both_ways(slow_share, slow, inverse_strength_, 3e-3);
    table.both_ways(count_share, count, inverse_degree_, 0.2);
    const float own = inverse_degree_[table.source()];
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (table[count][i] == 0) continue;
      table[any][i] = 1;
      table[strong][i] = table[slow][i];
      const auto [low, high] = std::minmax({own, inverse_degree_[table.targets()[i]]});
      table[most_shared][i] = table[count][i] * high;
      table[all_shared][i] = table[most_shared][i] > 0.999F ? 1 : 0;
      table[unshared][i] = std::max(1 / high - table[count][i], 0.0F);
      table[others_unshared][i] = std::max(1 / low - table[count][i], 0.0F);
      table[several][i] = table[count][i] > 1 ? 1 : 0;
    }
    columns::soft_log(table[slow], 3e-3);
    columns::soft_log(table[quick], 3e-3);
    columns::soft_log(table[strong], 0.2);
    for (const std::size_t column : {count, unshared, others_unshared})
      columns::soft_log(table[column], 1);
  }

  [[nodiscard]] std::string reason(const History& history, NodeId u, NodeId v) const override {
    const std::vector<NodeId> all = common_neighbors(history.data.graph, u, v);
    if (all.empty()) return {};
    const Profile closest = shared_items(common_.profiles()[u], common_.profiles()[v]);
    const NodeId first = closest.empty() ? all[0] : closest[0].id;
    std::string text = "both wrote with " + history.name(first);
    const int ours = history.last_joint_year(u, first);
    const int theirs = history.last_joint_year(v, first);
    if (std::min(ours, theirs) != kNoYear) {
      text += ours == theirs ? fmt::format(" (last in {})", ours)
                             : fmt::format(" (last in {} and {})", ours, theirs);
    }
    return all.size() == 1 ? text : text + " and " + counted(all.size() - 1, "other");
  }

  static void fields(auto& self, const auto& file) {
    Overlap::fields(self.common_, file.in("common"));
    file.field("inverse_strength", self.inverse_strength_);
    file.field("inverse_degree", self.inverse_degree_);
  }

 private:
  Overlap common_;
  SharedArray<float> inverse_strength_;
  SharedArray<float> inverse_degree_;
};

}  // namespace

EvidenceKind coauthor_evidence() {
  return {
      .name = "neighbors",
      .pair_features = {"resource allocation", "recent resource allocation", "common co-authors",
                        "any common co-author", "two-step walk", "shares of co-authors in common",
                        "strong resource allocation", "larger share of co-authors in common",
                        "all co-authors of one in common", "other co-authors of the lesser",
                        "other co-authors of the greater", "several common co-authors"},
      .prepare = [](const Dataset&) -> EvidenceBuilder {
        return [](const History& history, AuthorFeatures, const Context& context) {
          return std::make_unique<Coauthors>(history, context);
        };
      },
      .load = Coauthors::load};
}

}  // namespace tiecast::forecaster
