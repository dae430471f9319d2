// What two people write on: the phrases of their titles and keywords, the words of their abstracts,
// and the likeness of their circles of co-authors in a latent space. Their own likeness there added
// nothing to that.

#include "tiecast/base/scan.hpp"
#include "tiecast/methods/auto/evidence.hpp"
#include "tiecast/methods/auto/overlap.hpp"
#include "tiecast/methods/auto/terms.hpp"

namespace tiecast::forecaster {
namespace {

class Topics final : public Saved<Topics> {
 public:
  Topics() = default;
  Topics(const History& history, const Terms& phrases, const Terms& words, const Context& context)
      : spelling_(phrases.spelling) {
    // Longer profiles and more leaders cost time in proportion, and found no more links.
    constexpr std::size_t kLength = 16;
    constexpr std::uint32_t kLeaders = 12;
    constexpr std::size_t kWords = 48;
    phrases_ = {term_profiles(history, phrases.of_row, phrases.size(), kLength, context),
                phrases.size(), kLeaders, history.prominence};
    const Profiles by_word = term_profiles(history, words.of_row, words.size(), kWords, context);
    circles_ = smoothed(topic_vectors(by_word, words.size(), context), history.slow, context);

    const std::size_t papers = std::ranges::count(history.known, true);
    std::vector<std::uint8_t> telling;
    for (const std::size_t count : paper_counts(history, phrases.of_row, phrases.size())) {
      // A phrase on one paper in ten, or a word on one in thirty, says nothing about two people.
      const std::size_t share = contains(spelling_[telling.size()], " ") ? 10 : 30;
      telling.push_back(count <= std::max<std::size_t>(papers / share, 3) ? 1 : 0);
    }
    telling_ = std::move(telling);
  }

  void retrieve(NodeId u, Shortlist& shortlist) const override { phrases_.retrieve(u, shortlist); }

  void quick_features(PairTable& table) const override { add_likeness(table, 0, circles_); }

  void pair_features(const History& /*history*/, PairTable& table) const override {
    phrases_.add_to(table, 0);
    columns::soft_log(table[0], 0.03);
  }

  [[nodiscard]] std::string reason(const History& history, NodeId u, NodeId v) const override {
    Profile shared = shared_items(phrases_.profiles()[u], phrases_.profiles()[v]);
    std::ranges::stable_partition(
        shared, [&](WeightedId term) { return contains(spelling_[term.id], " "); });
    std::vector<std::string> chosen;
    std::string used;
    for (const WeightedId term : shared) {
      const std::string_view phrase = spelling_[term.id];
      const auto repeats = [&](std::string_view word) { return contains(used, word.substr(0, 6)); };
      if (chosen.size() == 2 || telling_[term.id] == 0 ||
          std::ranges::any_of(split_words(phrase), repeats))
        continue;
      chosen.push_back(fmt::format("“{}”", phrase));
      used += chosen.back();
    }
    if (!chosen.empty()) return "both write on " + listed(chosen);
    return likeness(circles_, u, v) > 0.7
               ? fmt::format("they and their {} write on similar topics", history.partners())
               : "";
  }

  static void fields(auto& self, const auto& file) {
    Overlap::fields(self.phrases_, file.in("phrases"));
    file.field("spelling", self.spelling_);
    file.field("telling", self.telling_);

    file.field("circles", self.circles_);
  }

 private:
  Overlap phrases_;
  Strings spelling_;
  /// By phrase, whether it is rare enough to be a reason.
  SharedArray<std::uint8_t> telling_;

  Vectors circles_;
};

EvidenceBuilder prepare_topics(const Dataset& data) {
  if (!data.corpus) return {};
  const Terms words = text_words(*data.corpus);
  if (words.size() == 0) return {};
  return [words, phrases = title_phrases(*data.corpus)](const History& history, AuthorFeatures,
                                                        const Context& context) {
    return std::make_unique<Topics>(history, phrases, words, context);
  };
}

}  // namespace

EvidenceKind topic_evidence() {
  return {.name = "topics",
          .fields = {PaperField::title, PaperField::keywords, PaperField::abstract},
          .quick_features = {"topics of their circles"},
          .pair_features = {"shared phrases"},
          .prepare = prepare_topics,
          .load = Topics::load};
}

}  // namespace tiecast::forecaster
