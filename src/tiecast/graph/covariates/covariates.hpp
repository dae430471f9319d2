#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tiecast/graph/graph.hpp"
#include "tiecast/graph/node_table.hpp"

namespace tiecast {

/// A number for each pair of authors, 0 for most, held without a table of all pairs. It is the
/// pair's listed value if there is one, and otherwise the dot product of the two authors' profiles.
/// Immutable; copies share memory.
class PairCovariate {
 public:
  struct Entry {
    std::uint32_t id;
    double value;
  };
  /// By author, in the order of the ids.
  using Rows = Lists<Entry>;

  /// `listed` is symmetric. The values of profiles are positive. Either may be empty. If
  /// `logarithmic`, a product x counts log(1 + x).
  explicit PairCovariate(Rows listed, Rows profiles = {}, bool logarithmic = false);
  /// `values` runs beside `pairs`. Throws InputError if a pair has two different values.
  static PairCovariate of_pairs(const Strings& authors, std::span<const Pair> pairs,
                                std::span<const double> values);
  /// 1 for each link.
  static PairCovariate of_links(const Graph& graph);
  /// 1 for two authors with the same value. An empty value matches nobody.
  static PairCovariate of_matches(const NodeTable::Column& column);

  /// Of two profiles. It is rounded to two decimals, so that pairs fall into few groups.
  static double product(std::span<const Entry> mine, std::span<const Entry> theirs,
                        bool logarithmic = false);

  double operator()(NodeId u, NodeId v) const;
  /// About how many steps it takes to fill the rows of all authors.
  [[nodiscard]] double partner_count() const;
  /// For the authors in `kept`, which is sorted, numbered by their place in it.
  [[nodiscard]] PairCovariate among(std::span<const NodeId> kept) const;

  /// One author's values with everyone, for far less than asking pair by pair.
  class Row {
   public:
    /// The covariate must outlive it.
    Row(const PairCovariate& covariate, NodeId author_count)
        : covariate_(&covariate), values_(author_count) {}

    void fill(NodeId u);
    [[nodiscard]] const PairCovariate* covariate() const { return covariate_; }
    double operator[](NodeId v) const { return values_[v]; }
    /// Everyone whose value may not be 0, perhaps more than once.
    [[nodiscard]] std::span<const NodeId> partners() const { return partners_; }

   private:
    const PairCovariate* covariate_;
    std::vector<double> values_;
    std::vector<NodeId> partners_;
  };

 private:
  Rows listed_;
  Rows profiles_;
  bool logarithmic_;
  /// By item of a profile, the authors who have it.
  Rows holders_;
};

/// What a model may know of authors and of pairs, beside the links.
struct Covariates {
  NodeTable authors;
  std::map<std::string, PairCovariate, std::less<>> pairs = {};

  /// Throws InputError with the names that there are.
  [[nodiscard]] const PairCovariate& of_pairs(std::string_view name) const;
  [[nodiscard]] Covariates among(std::span<const NodeId> kept) const;
};

/// The rows, or the links, of the authors in `kept`, which is sorted. Weights are dropped.
Strings among(const Strings& rows, std::span<const NodeId> kept);
Graph among(const Graph& graph, std::span<const NodeId> kept);

}  // namespace tiecast
