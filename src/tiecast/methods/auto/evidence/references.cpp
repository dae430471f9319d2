// What two people cite: the same works, with rare ones counting more, and each other. Only the
// known papers' own lists are read, never a database's count of citations, which includes later
// ones.

#include <cmath>

#include "tiecast/graph/citations.hpp"
#include "tiecast/methods/auto/evidence.hpp"
#include "tiecast/methods/auto/overlap.hpp"
#include "tiecast/methods/auto/terms.hpp"

namespace tiecast::forecaster {
namespace {

class References final : public Saved<References> {
 public:
  References() = default;
  References(const History& history, const Terms& works, const IdLists& cited,
             AuthorFeatures features, const Context& context) {
    // Half as many again of either found no more links.
    constexpr std::size_t kMostWorks = 32;
    constexpr std::uint32_t kLeaders = 10;
    constexpr std::size_t kMostCitedAuthors = 32;
    coupling_ = {term_profiles(history, works.of_row, works.size(), kMostWorks, context),
                 works.size(), kLeaders, history.prominence};

    const IdLists& teams = history.corpus().teams;
    const std::vector<float> weights = history.paper_weights(kSlowDecay);
    const std::size_t authors = history.data.author_count();
    cites_ = build_profiles(
        authors, authors, kMostCitedAuthors, context, [&](NodeId u, SparseRow& sums) {
          for (const PaperId paper : history.papers_of[u]) {
            for (const PaperId other : cited[paper]) {
              // A citation of one's own paper says nothing new about its co-authors.
              if (!history.known[other] || std::ranges::binary_search(history.papers_of[u], other))
                continue;
              const double share =
                  weights[paper] / std::sqrt(1.0 * teams[paper].size() * teams[other].size());
              for (const NodeId v : teams[other]) sums.add(v, share);
            }
          }
        });
    std::vector<Link> links;
    for (NodeId u = 0; u < authors; ++u) {
      for (const auto [v, weight] : cites_[u]) {
        links.push_back({u, v, weight});
        features[v][0] += weight;
      }
    }
    either_cites_ = Graph::from_links(authors, links);
    for (NodeId u = 0; u < authors; ++u) features[u][0] = std::log1p(features[u][0]);
  }

  void retrieve(NodeId u, Shortlist& shortlist) const override {
    coupling_.retrieve(u, shortlist);
    for (const NodeId v : either_cites_.neighbors(u)) shortlist.add(v);
  }

  void pair_features(const History& /*history*/, PairTable& table) const override {
    enum { coupling, citations };
    coupling_.add_to(table, coupling);
    either_cites_.for_each_neighbor(table.source(),
                                    [&, cells = table[citations].data()](NodeId v, float weight) {
                                      cells[table.row_of(v)] = weight;
                                    });
    columns::soft_log(table[coupling], 0.01);
    columns::soft_log(table[citations], 0.1);
  }

  [[nodiscard]] std::string reason(const History& history, NodeId u, NodeId v) const override {
    const auto cites = [&](NodeId one, NodeId other) {
      return std::ranges::binary_search(cites_[one], other, {}, &WeightedId::id);
    };
    if (cites(u, v) && cites(v, u)) return "they cite each other's work";
    if (cites(v, u)) std::swap(u, v);
    if (cites(u, v))
      return fmt::format("{} cites the work of {}", history.name(u), history.name(v));
    const std::size_t works = shared_items(coupling_.profiles()[u], coupling_.profiles()[v]).size();
    return works == 0   ? ""
           : works == 1 ? "they cite one of the same works"
                        : "they cite the same works";
  }

  static void fields(auto& self, const auto& file) {
    Overlap::fields(self.coupling_, file.in("coupling"));
    file.field("cites", self.cites_);
    file.field("either_cites", self.either_cites_);
  }

 private:
  Overlap coupling_;
  Profiles cites_;
  /// Both directions, summed.
  Graph either_cites_;
};

EvidenceBuilder prepare_references(const Dataset& data) {
  if (!data.corpus || (*data.corpus)[PaperField::references].empty()) return {};
  return [works = field_items(*data.corpus, PaperField::references),
          cited = cited_papers(*data.corpus)](const History& history, AuthorFeatures features,
                                              const Context& context) {
    return std::make_unique<References>(history, works, cited, features, context);
  };
}

}  // namespace

EvidenceKind reference_evidence() {
  return {.name = "references",
          .fields = {PaperField::references, PaperField::source_ids, PaperField::doi},
          .author_features = {"recent citations received"},
          .pair_features = {"same references", "citations between them"},
          .prepare = prepare_references,
          .load = References::load};
}

}  // namespace tiecast::forecaster
