// Where two people publish: the cosine of their TF-IDF vectors over journals and conferences.

#include <cmath>

#include "tiecast/methods/auto/evidence.hpp"
#include "tiecast/methods/auto/profiles.hpp"
#include "tiecast/methods/auto/terms.hpp"

namespace tiecast::forecaster {
namespace {

class Venues final : public Saved<Venues> {
 public:
  Venues() = default;
  Venues(const History& history, const Terms& venues, const Context& context)
      : spelling_(venues.spelling) {
    constexpr std::size_t kMostVenues = 6;
    const std::vector<std::uint32_t> counts = paper_counts(history, venues.of_row, venues.size());
    const auto papers = static_cast<float>(std::ranges::count(history.known, true));
    // Where most papers share a venue, a cosine of 1 would mean nothing.
    profiles_ = reweighed(
        term_profiles(history, venues.of_row, venues.size(), kMostVenues, context),
        [&](NodeId, WeightedId venue) {
          return venue.weight * std::sqrt(std::max(0.0F, 1 - 3 * counts[venue.id] / papers));
        });
  }

  void pair_features(const History& /*history*/, PairTable& table) const override {
    const SparseRow& own = table.spread(profiles_[table.source()], spelling_.size());
    table.fill(0, [&](NodeId v) { return std::sqrt(dot(own, profiles_[v])); });
  }

  [[nodiscard]] std::string reason(const History& /*history*/, NodeId u, NodeId v) const override {
    const Profile shared = shared_items(profiles_[u], profiles_[v]);
    if (shared.empty() || shared[0].weight < 0.2) return {};
    return fmt::format("both publish in {}", spelling_[shared[0].id]);
  }

  static void fields(auto& self, const auto& file) {
    file.field("profiles", self.profiles_);
    file.field("spelling", self.spelling_);
  }

 private:
  Profiles profiles_;
  Strings spelling_;
};

EvidenceBuilder prepare_venues(const Dataset& data) {
  if (!data.corpus || (*data.corpus)[PaperField::venue].empty()) return {};
  return [venues = field_items(*data.corpus, PaperField::venue)](
             const History& history, AuthorFeatures, const Context& context) {
    return std::make_unique<Venues>(history, venues, context);
  };
}

}  // namespace

EvidenceKind venue_evidence() {
  return {.name = "venues",
          .fields = {PaperField::venue},
          .pair_features = {"venues"},
          .prepare = prepare_venues,
          .load = Venues::load};
}

}  // namespace tiecast::forecaster
