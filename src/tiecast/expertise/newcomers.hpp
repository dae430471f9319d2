#pragma once

#include <memory>

#include "tiecast/expertise/roster.hpp"
#include "tiecast/expertise/search.hpp"
#include "tiecast/rank/model.hpp"

namespace tiecast {

/// Someone without a co-author in the data.
struct Newcomer {
  Query work;
  /// As the roster numbers them, or kNoNode.
  std::uint32_t institution = kNoNode;
  std::uint32_t country = kNoNode;
  /// Those of their co-authors who are in the data.
  std::vector<NodeId> coauthors = {};
  /// Their own entry, if they have one.
  NodeId author = kNoNode;
};

/// Scores likely partners for one newcomer at a time. One per thread.
class PartnerSearch {
 public:
  /// Both must outlive the search.
  PartnerSearch(const Library& library, const Roster& roster);

  /// An author of the data, from their own papers.
  [[nodiscard]] Newcomer newcomer_of(NodeId author) const;
  /// Everyone with any evidence, but neither the newcomer nor their co-authors. The row lasts until
  /// the next call. A `wide` search looks further, for a filter that keeps few.
  Row score(Newcomer newcomer, bool wide);
  /// For the newcomer who was scored last.
  std::string reasons(NodeId partner);
  /// Those of the newcomer's co-authors who have written with the partner.
  [[nodiscard]] std::vector<std::string> common_coauthors(NodeId partner) const;

  [[nodiscard]] const ExpertSearch& text_search() const { return search_; }

 private:
  void follow_coauthors();

  const Library& library_;
  const Roster& roster_;
  ExpertSearch search_;
  Newcomer newcomer_;
  SparseRow ties_;
  std::vector<NodeId> targets_;
  std::vector<double> scores_;
};

/// A model for authors' own lists, in which those without a co-author are treated as newcomers.
std::unique_ptr<Model> with_newcomers(const Model& model, Library library, Roster roster,
                                      bool wide);

}  // namespace tiecast
