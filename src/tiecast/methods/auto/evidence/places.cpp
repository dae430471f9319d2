// Where two people work: their institutions, departments and countries. Each author has shares of
// each, with every year halving the weight of a paper's address.

#include <array>
#include <cmath>
#include <map>

#include "tiecast/base/scan.hpp"
#include "tiecast/methods/auto/evidence.hpp"
#include "tiecast/methods/auto/overlap.hpp"
#include "tiecast/methods/auto/terms.hpp"

namespace tiecast::forecaster {
namespace {

/// The row of an author of a paper, in the fields that have a list by author.
std::uint64_t authorship_of(const IdLists& teams, PaperId paper, NodeId u) {
  const auto team = teams[paper];
  return teams.offsets()[paper] + (std::ranges::find(team, u) - team.begin());
}

/// Institutions, departments or countries.
struct PlaceLevel {
  PlaceLevel() = default;
  PlaceLevel(const History& history, const Terms& places, const Context& context)
      : spelling(places.spelling) {
    constexpr std::size_t kMostPlaces = 4;
    const IdLists& teams = history.corpus().teams;
    const std::size_t authors = history.data.author_count();
    const std::vector<float> weights = history.paper_weights(kQuickDecay);
    shares = unit_sums(build_profiles(
        authors, places.size(), kMostPlaces, context, [&](NodeId u, SparseRow& sums) {
          for (const PaperId paper : history.papers_of[u]) {
            const auto own = places.of_row[authorship_of(teams, paper, u)];
            for (const std::uint32_t place : own) sums.add(place, weights[paper] / own.size());
          }
        }));

    std::vector<float> sizes(places.size(), 1);
    std::vector<std::uint32_t> mains(authors, kNoNode);
    for (NodeId u = 0; u < authors; ++u) {
      for (const auto [place, share] : shares[u])
        sizes[place] += share * std::min(history.prominence[u], 1.0F);
      if (!shares[u].empty()) mains[u] = std::ranges::max(shares[u], {}, &WeightedId::weight).id;
    }
    for (float& size : sizes) size = 1 / size;
    inverse_size = std::move(sizes);
    main = std::move(mains);
  }

  void add_same_main(PairTable& table, std::size_t column) const {
    const std::uint32_t own = main[table.source()];
    if (own != kNoNode) table.fill(column, [&](NodeId v) { return main[v] == own; });
  }

  /// Three columns: the chance that both are at one place, the same divided by the place's number
  /// of active authors, and whether they have any place in common.
  void add_shared(PairTable& table, std::size_t first) const {
    if (shares[table.source()].empty()) return;
    const SparseRow& own = table.spread(shares[table.source()], spelling.size());
    for (std::size_t i = 0; i < table.size(); ++i) {
      for (const auto [place, share] : shares[table.targets()[i]]) {
        if (own[place] == 0) continue;
        const float both = static_cast<float>(own[place]) * share;
        table[first][i] += both;
        table[first + 1][i] += both * inverse_size[place];
        table[first + 2][i] = 1;
      }
    }
    columns::soft_log(table[first], 0.2);
    columns::soft_log(table[first + 1], 0.003);
  }

  static void fields(auto& self, const auto& file) {
    file.field("shares", self.shares);

    file.field("inverse_size", self.inverse_size);
    file.field("main", self.main);
    file.field("spelling", self.spelling);
  }

  Profiles shares;

  SharedArray<float> inverse_size;
  /// By author, the place with the largest share, or kNoNode.
  SharedArray<std::uint32_t> main;
  Strings spelling;
};

/// By institution, its recent links with each other one, per pair of their active authors.
Graph institution_ties(const History& history, const PlaceLevel& institutions) {
  std::vector<Link> links;
  for (NodeId u = 0; u < history.data.author_count(); ++u) {
    const std::uint32_t ours = institutions.main[u];
    history.slow.for_each_neighbor(u, [&](NodeId v, float weight) {
      const std::uint32_t theirs = institutions.main[v];
      if (ours >= theirs || theirs == kNoNode) return;
      const float pairs = institutions.inverse_size[ours] * institutions.inverse_size[theirs];
      links.push_back({ours, theirs, std::max(weight * pairs, 1e-12F)});
    });
  }
  return Graph::from_links(institutions.spelling.size(), links);
}

/// What an author gave in the last year in which they gave any, as the filters and columns have it.
Fields latest_places(const History& history, NodeId u, PaperField field) {
  const Corpus& corpus = history.corpus();
  Fields places;
  int latest = kNoYear;
  for (const PaperId paper : history.papers_of[u]) {
    if (corpus.years[paper] < latest || corpus[field].empty()) continue;
    const auto own = corpus[field].items(authorship_of(corpus.teams, paper, u));
    if (own.empty()) continue;
    if (std::exchange(latest, corpus.years[paper]) < corpus.years[paper]) places.clear();
    for (const std::string_view place : own) places.push_back(place);
  }
  return places;
}

/// A place that both gave last, or nothing.
std::string_view present_place(const History& history, NodeId u, NodeId v, PaperField field) {
  const Fields ours = latest_places(history, u, field);
  const auto found = std::ranges::find_first_of(ours, latest_places(history, v, field));
  return found == ours.end() ? "" : *found;
}

class Places final : public Saved<Places> {
 public:
  Places() = default;
  Places(const History& history, const std::array<Terms, 3>& places, AuthorFeatures features,
         const Context& context)
      : institutions_(history, places[0], context),
        departments_(history, places[1], context),
        countries_(history, places[2], context),
        ties_(institution_ties(history, institutions_)),
        // All colleagues in most institutions, and the most active in the largest.
        colleagues_(institutions_.shares, places[0].size(), 60, history.prominence),
        close_colleagues_(departments_.shares, places[1].size(), 50, history.prominence) {
    for (NodeId u = 0; u < history.data.author_count(); ++u) {
      const std::uint32_t main = institutions_.main[u];
      features[u][0] = main == kNoNode ? 1 : 0;
      features[u][1] = main == kNoNode ? 0 : -std::log(institutions_.inverse_size[main]);
    }
  }

  void retrieve(NodeId u, Shortlist& shortlist) const override {
    colleagues_.retrieve(u, shortlist);
    close_colleagues_.retrieve(u, shortlist);
  }

  void quick_features(PairTable& table) const override {
    institutions_.add_same_main(table, 0);
    countries_.add_same_main(table, 1);
  }

  void pair_features(const History& /*history*/, PairTable& table) const override {
    enum { institution = 0, department = 3, country = 6, ties = 9 };
    institutions_.add_shared(table, institution);
    departments_.add_shared(table, department);
    countries_.add_shared(table, country);

    const std::uint32_t own = institutions_.main[table.source()];
    if (own == kNoNode) return;
    SparseRow& partners = table.spare_sums(ties_.node_count());
    ties_.for_each_neighbor(own, [&](NodeId other, float weight) { partners.add(other, weight); });
    table.fill(ties, [&](NodeId v) {
      const std::uint32_t theirs = institutions_.main[v];
      return theirs == kNoNode ? 0 : static_cast<float>(partners[theirs]);
    });
    columns::soft_log(table[ties], 1e-3);
  }

  [[nodiscard]] std::string reason(const History& history, NodeId u, NodeId v) const override {
    const Profile shared = shared_items(institutions_.shares[u], institutions_.shares[v]);
    if (!shared.empty()) {
      const std::string_view now = present_place(history, u, v, PaperField::institutions);
      if (now.empty())
        return fmt::format("both have been at {}", institutions_.spelling[shared[0].id]);
      const bool close = !present_place(history, u, v, PaperField::departments).empty();
      return fmt::format("both are at {}{}", now, close ? ", in one department" : "");
    }
    const std::uint32_t ours = institutions_.main[u];
    const std::uint32_t theirs = institutions_.main[v];
    if (ours != kNoNode && theirs != kNoNode && ties_.weight(ours, theirs) > kCloseTies) {
      return fmt::format("{} and {} work together", institutions_.spelling[ours],
                         institutions_.spelling[theirs]);
    }
    const std::uint32_t country = countries_.main[u];
    if (country == kNoNode || country != countries_.main[v]) return {};
    return fmt::format("both work in {}", countries_.spelling[country]);
  }

  [[nodiscard]] std::string doubt(const History& history, NodeId u, NodeId v) const override {
    const Fields ours = latest_places(history, u, PaperField::institutions);
    const Fields theirs = latest_places(history, v, PaperField::institutions);
    if (ours.empty() || theirs.empty() || std::ranges::find_first_of(ours, theirs) != ours.end())
      return {};
    return fmt::format("they are at {} and {}", ours[0], theirs[0]);
  }

  static void fields(auto& self, const auto& file) {
    PlaceLevel::fields(self.institutions_, file.in("institutions"));
    PlaceLevel::fields(self.departments_, file.in("departments"));
    PlaceLevel::fields(self.countries_, file.in("countries"));
    file.field("ties", self.ties_);
    Overlap::fields(self.colleagues_, file.in("colleagues"));
    Overlap::fields(self.close_colleagues_, file.in("close_colleagues"));
  }

 private:
  /// From here on, ties about double the odds.
  static constexpr float kCloseTies = 0.02F;

  PlaceLevel institutions_;
  PlaceLevel departments_;
  PlaceLevel countries_;
  Graph ties_;
  Overlap colleagues_;
  Overlap close_colleagues_;
};

/// Many institutions have a department of one name, so each is numbered with its author's first.
Terms departments_of(const Corpus& corpus, const Terms& institutions) {
  const Terms named = field_items(corpus, PaperField::departments);
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers;
  IdLists::Builder rows;
  Strings::Builder spelling;
  std::vector<std::uint32_t> row;
  for (std::size_t i = 0; i < named.of_row.size(); ++i) {
    row.clear();
    for (const std::uint32_t department : named.of_row[i]) {
      if (institutions.of_row[i].empty()) break;
      const auto [entry, added] =
          numbers.try_emplace({institutions.of_row[i][0], department}, numbers.size());
      if (added) spelling.add(named.spelling[department]);
      row.push_back(entry->second);
    }
    rows.add(row);
  }
  return {std::move(rows).build(), std::move(spelling).build()};
}

EvidenceBuilder prepare_places(const Dataset& data) {
  if (!data.corpus) return {};
  const Corpus& corpus = *data.corpus;
  if (corpus[PaperField::institutions].empty() && corpus[PaperField::countries].empty()) return {};
  const Terms institutions = field_items(corpus, PaperField::institutions);
  const std::array places{institutions, departments_of(corpus, institutions),
                          field_items(corpus, PaperField::countries)};
  return [places](const History& history, AuthorFeatures features, const Context& context) {
    return std::make_unique<Places>(history, places, features, context);
  };
}

}  // namespace

EvidenceKind place_evidence() {
  return {.name = "affiliations",
          .fields = {PaperField::institutions, PaperField::departments, PaperField::countries},
          .author_features = {"no institution", "size of the institution"},
          .quick_features = {"same main institution", "same main country"},
          .pair_features = {"same institution", "same small institution", "ever at one institution",
                            "same department", "same small department", "ever in one department",
                            "same country", "same small country", "ever in one country",

                            "ties between their institutions"},
          .prepare = prepare_places,
          .load = Places::load};
}

}  // namespace tiecast::forecaster
