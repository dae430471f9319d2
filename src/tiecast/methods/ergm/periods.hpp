// A dated paper list as a series of networks, each with what was known before it.
#pragma once

#include <string_view>
#include <vector>

#include "tiecast/ergm/pseudo/survey.hpp"
#include "tiecast/graph/dataset.hpp"

namespace tiecast::ergm {

/// A network, with all else that terms may read.
struct Observation {
  Strings names;
  Graph graph;
  Covariates covariates;

  /// `kept` is sorted.
  [[nodiscard]] Observation among(std::span<const NodeId> kept) const;
};

/// Some years of a paper list. Authors have their numbers in the whole list.
struct Period {
  /// `request` says which covariates are wanted. Beside those of covariates_for, there are
  /// past_ties and previous_ties, the links of all earlier years and of as many years just before.
  Period(const Dataset& data, YearRange years, std::string_view request, const Context& context);

  /// From the papers before the period alone.
  Observation past;
  /// The links of the period's papers.
  Graph links;
  /// By author: whether they have a paper before the period, in as many years just before it, and
  /// in it.
  std::vector<bool> known;
  std::vector<bool> previous;
  std::vector<bool> active;
};

/// The survey of which pairs of `authors` link for the first time in the period, given the network
/// before it. Only pairs of those `at_risk` count. Of `shared`, the offsets and levels are used.
Survey new_link_survey(const Period& period, std::span<const NodeId> authors,
                       const std::vector<bool>& at_risk, std::string_view formula,
                       const TermData& shared, const Context& context);

}  // namespace tiecast::ergm
