#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "tiecast/formats/records.hpp"

namespace tiecast {

enum class Matching {
  /// Ids and exact names only.
  exact,
  /// Also other spellings of one name.
  spelling,
  /// Also initials and full names that share co-authors.
  evidence,
  /// None: each spelling is one person. Another side's spellings are still found.
  settled,
};

/// Who is who among some of a store's papers. Nothing depends on the others, or on their order.
class Identities {
 public:
  Identities(const PaperStore& store, std::span<const PaperId> papers, Matching matching,
             const Context& context);

  [[nodiscard]] const PaperStore& store() const { return store_; }
  [[nodiscard]] bool exact() const { return exact_; }
  /// Distinct, by author. Some authors may be left without a paper.
  [[nodiscard]] const Interner& names() const { return names_; }
  /// The folded form of the author's name.
  [[nodiscard]] std::string_view key(NodeId author) const { return keys_[key_of_author_[author]]; }
  /// Whether one source gives the two different ids.
  [[nodiscard]] bool told_apart(NodeId a, NodeId b) const {
    return a != b && (records_[a] & records_[b]) != 0;
  }

  /// kNoNode for what is no person.
  [[nodiscard]] NodeId author(PaperId paper, std::uint32_t spelling) const;
  /// As author(), leaving aside papers that evidence gave to someone else.
  [[nodiscard]] NodeId author(std::uint32_t spelling) const { return author_of_[spelling]; }
  [[nodiscard]] bool used(std::uint32_t spelling) const { return uses_[spelling] > 0; }
  /// Whether the spelling owes its author on this paper to shared co-authors.
  [[nodiscard]] bool joined(PaperId paper, std::uint32_t spelling) const;

  /// For each author of `other`, the same person here or kNoNode, by id or name alone.
  [[nodiscard]] std::vector<NodeId> find_authors_of(const Identities& other) const;

 private:
  void fold_spellings(const Context& context);
  void drop_doubtful_orcids();
  void group_by_id();
  void group_by_key();
  void join_on_evidence(std::span<const PaperId> papers, const Context& context);
  void name_authors();
  [[nodiscard]] bool shows_better(std::uint32_t a, std::uint32_t b) const;
  /// Without its id, if that does not decide.
  [[nodiscard]] Spelling trusted_spelling(std::uint32_t number) const;

  const PaperStore& store_;
  bool exact_;
  bool settled_;

  // By spelling.
  std::vector<std::uint32_t> uses_;
  std::vector<std::uint32_t> key_of_;
  std::vector<NodeId> author_of_;
  std::vector<bool> joined_;
  std::vector<bool> doubtful_id_;
  /// By paper and spelling.
  std::unordered_map<std::uint64_t, NodeId> moved_;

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
  std::vector<std::uint32_t> key_of_author_;
};

}  // namespace tiecast
