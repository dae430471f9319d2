#pragma once

#include <array>
#include <span>
#include <vector>

#include "tiecast/base/aligned.hpp"
#include "tiecast/base/context.hpp"
#include "tiecast/methods/walks/frontier.hpp"

namespace tiecast {

/// Sums of weights[t] · y_t, where y_t is a polynomial of degree t in a matrix M, applied to a
/// root's unit vector. The y_t are the work, and all the sums share them.
struct WalkSeries {
  /// ratio^t M^t, up to the given length. Each setting has its own of both.
  static WalkSeries of_powers(std::span<const double> ratios, std::span<const int> lengths);

  /// (1 − radius M)^−1 for a spectrum within ±1, in Chebyshev's polynomials, to the given error.
  /// Each has at least `least` terms, and `extra` beyond what the error needs.
  static WalkSeries of_inverses(std::span<const double> radii, double error, std::size_t least,
                                std::size_t extra = 0);

  /// One such inverse, by over-relaxation. It takes half the steps, but it shares none, and its
  /// error is not even among nodes that should tie.
  static WalkSeries relaxed(double radius, double error);

  [[nodiscard]] std::size_t steps() const;

  enum class Kind { powers, chebyshev, relaxed };
  Kind kind;
  /// By setting and then by t. Where relaxed, only their number counts.
  std::vector<std::vector<double>> weights;
  double radius = 0;
};

/// M = diag(scale) W.
template <class T>
struct WalkSystem {
  SweepLayout layout;
  std::vector<T> scale;
  /// Nodes from this on are papers, which are linked to authors alone.
  NodeId authors;
};

/// Sums a WalkSeries for a block of roots at once, one root per vector lane.
template <class T>
class BlockWalk {
 public:
  static constexpr std::size_t kLanes = kSweepLanes<T>;

  /// Only the authors in `wanted` are reported, or all if it is empty. All three must outlive this.
  BlockWalk(const WalkSystem<T>& system, const WalkSeries& series, const std::vector<bool>& wanted);

  void solve(std::span<const NodeId> roots, const Context& context);

  /// The wanted authors whom any root may reach.
  [[nodiscard]] std::span<const NodeId> authors() const { return reported_; }
  /// The lanes of one of them. A root's own value has no meaning.
  [[nodiscard]] const T* values(NodeId v, std::size_t setting) const {
    return sums_.data() + (v * series_.weights.size() + setting) * kLanes;
  }

 private:
  void sum_series(std::span<const NodeId> roots, const Context& context);
  void relax(std::span<const NodeId> roots, const Context& context);
  void sort_frontier();
  void clear();

  const WalkSystem<T>& system_;
  const WalkSeries& series_;
  const std::vector<bool>& wanted_;
  AlignedVector<T> newer_;
  AlignedVector<T> older_;
  AlignedVector<T> sums_;
  Frontier frontier_;
  /// The frontier's authors and its papers, where there are papers.
  std::array<std::vector<NodeId>, 2> sides_;
  std::vector<NodeId> reported_;
};

}  // namespace tiecast
