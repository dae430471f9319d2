#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tiecast/identity/clustering.hpp"
#include "tiecast/identity/verdict.hpp"

namespace tiecast {

enum class Matching {
  /// Ids and exact names only.
  exact,
  /// Also other spellings of one name.
  spelling,
  /// Mentions without an id are clustered on their evidence.
  evidence,
  /// None: each spelling is one person. Another side's spellings are still found.
  settled,
};

struct MatchingOptions {
  Matching matching = Matching::evidence;
  ClusteringOptions clustering = {};
  /// Of the same papers. It is called only if they are needed.
  std::function<const Institutions&()> institutions;
  /// Folded names that the user has made one person.
  std::vector<std::string> whole_names = {};
  std::vector<Verdict> verdicts = {};
};

/// Who is who among some of a store's papers. Nothing depends on the others, or on their order.
class Identities {
 public:
  /// `papers` are in rising order.
  Identities(const PaperStore& store, std::span<const PaperId> papers,
             const MatchingOptions& options, const Context& context);

  [[nodiscard]] const PaperStore& store() const { return store_; }
  [[nodiscard]] bool exact() const { return exact_; }
  /// Distinct, by author. Some authors may be left without a paper.
  [[nodiscard]] const Interner& names() const { return names_; }
  /// The folded form of the author's name.
  [[nodiscard]] std::string_view key(NodeId author) const { return keys_[key_of_[shown_[author]]]; }
  /// Whether one source gives the two different ids.
  [[nodiscard]] bool told_apart(NodeId a, NodeId b) const {
    return a != b && (records_[a] & records_[b]) != 0;
  }

  /// Of one of the store's mentions. kNoNode for what is no person.
  [[nodiscard]] NodeId author(std::uint64_t mention) const {
    return by_mention_.empty() ? author_of_[store_.mentions[mention]] : by_mention_[mention];
  }
  /// One of those who have the spelling.
  [[nodiscard]] NodeId bearer(std::uint32_t spelling) const { return author_of_[spelling]; }
  [[nodiscard]] bool used(std::uint32_t spelling) const { return uses_[spelling] > 0; }
  /// Why the spelling is this author's, in the words of the list of merges.
  [[nodiscard]] std::string_view reason(std::uint32_t spelling, NodeId author) const;
  /// Visits each author with each of their spellings.
  void for_each_spelling(FunctionRef<void(NodeId, std::uint32_t)> visit) const;
  [[nodiscard]] std::string_view shown_spelling(NodeId author) const {
    return store_.spelling(shown_[author]).name;
  }
  /// Without its id, if that does not decide.
  [[nodiscard]] Spelling trusted_spelling(std::uint32_t number) const;

  /// Pairs that may be one person, and close joins. A doubt's spelling is one of the store's.
  [[nodiscard]] const std::vector<Doubt>& doubts() const { return doubts_; }
  /// How many more people there are than names, for want of ids.
  [[nodiscard]] std::size_t parted() const { return parted_; }
  /// The labels of verdicts that name nobody.
  [[nodiscard]] const std::vector<std::string>& unknown_labels() const { return unknown_labels_; }

  /// For each author of `other`, the same person here or kNoNode, by id or name alone.
  [[nodiscard]] std::vector<NodeId> find_authors_of(const Identities& other) const;

 private:
  class Namer;
  class Weigher;
  class Judge;

  /// A name means one of its bearers if they have this share of its mentions.
  static constexpr double kMainBearerShare = 0.75;

  void fold_spellings(const Context& context);
  void drop_doubtful_orcids();
  void group_by_id();
  void group_by_key(const MatchingOptions& options);
  void weigh_evidence(std::span<const PaperId> papers, const MatchingOptions& options,
                      const Context& context);
  void apply_verdicts(std::span<const PaperId> papers, const MatchingOptions& options,
                      const Context& context);
  void name_authors(std::span<const PaperId> papers, const MatchingOptions& options,
                    const Context& context);
  /// Gives each mention an entry of its own.
  void list_mentions(std::span<const PaperId> papers);
  /// Brings all that is kept by spelling or by key in line with the mentions.
  void index_mentions(std::span<const PaperId> papers);
  void renumber(std::span<const NodeId> number);
  /// An id, or the whole name where that serves as one. Empty if there is neither.
  [[nodiscard]] std::string deciding_id(std::uint32_t spelling) const;

  const PaperStore& store_;
  bool exact_;
  bool settled_;

  // By spelling.
  std::vector<std::uint32_t> uses_;
  std::vector<std::uint32_t> key_of_;
  std::vector<NodeId> author_of_;
  std::vector<bool> doubtful_id_;
  /// Empty where the spellings decide.
  std::vector<NodeId> by_mention_;
  /// Authors with a spelling that `author_of_` gives to someone else.
  std::vector<Pair> further_spellings_;

  Interner keys_;
  /// Whom a mention without an id means. kNoNode where that is no one, or one of several.
  std::vector<NodeId> author_of_key_;
  /// Keys, each with a second reading.
  std::vector<std::pair<std::uint32_t, std::string>> alternatives_;
  Interner ids_;
  std::vector<NodeId> author_of_id_;

  // By author.
  Interner names_;
  std::vector<std::uint8_t> records_;
  /// A spelling.
  std::vector<std::uint32_t> shown_;

  std::vector<Doubt> doubts_;
  std::size_t parted_ = 0;
  std::vector<std::string> unknown_labels_;
};

}  // namespace tiecast
