#pragma once

#include <optional>
#include <vector>

#include "tiecast/graph/dataset.hpp"

namespace tiecast::forecaster {

/// What is left of a paper's weight after each year. 0.8 is the best decay for the classical
/// methods on three fields; 0.5 is for what holds only now, such as where someone works.
inline constexpr double kSlowDecay = 0.8;
inline constexpr double kQuickDecay = 0.5;

/// What was known at one time. Evidence reaches papers only through `papers_of` and `known`.
struct History {
  static History of_network(const Dataset& data, Graph links);
  /// Papers above the largest team are left out here.
  static History of_papers(const Dataset& data, std::vector<bool> papers, std::optional<int> year,
                           const Context& context);

  /// What reasons call those whom someone has worked with.
  [[nodiscard]] const char* partners() const {
    return data.unit == "author" ? "co-authors" : "partners";
  }

  /// Its graph has the links that were known, and its corpus may have later papers too.
  Dataset data;
  /// Where there are dates, the last full year. Later papers count as of that year.
  std::optional<int> year = {};
  /// By author, their known papers. Empty for a network.
  IdLists papers_of = {};

  // The rest serves to build evidence, and is not saved.
  std::vector<bool> known = {};
  /// The same links, weighted fractionally with the slow and the quick decay.
  Graph slow = {};
  Graph quick = {};
  /// How much each author is favoured where a long list of authors is cut short.
  std::vector<float> prominence = {};

  [[nodiscard]] const Corpus& corpus() const { return *data.corpus; }
  [[nodiscard]] std::string name(NodeId author) const { return std::string(data.names[author]); }
  /// An undated paper among dated ones counts as ten years old.
  [[nodiscard]] int age(PaperId paper) const {
    const int written = corpus().years[paper];
    return !year ? 0 : written == kNoYear ? 10 : std::max(0, *year - written);
  }
  /// By paper, `decay` to the power of its age, or 0 if it is not known.
  [[nodiscard]] std::vector<float> paper_weights(double decay) const;
  /// kNoYear where no such paper is dated. With one author twice, their last year.
  [[nodiscard]] int last_joint_year(NodeId u, NodeId v) const;
};

/// `decay` to the power of `age`, but never so small that a product of two would vanish.
float decayed(double decay, int age);

}  // namespace tiecast::forecaster
