// The two halves of t-SNE's gradient. Below, q is 1 / (1 + the squared distance on the plane).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/learn/tsne.hpp"

namespace tiecast::learn {

/// Symmetric, summing to 1, over each row's 3 * perplexity nearest. Rows are padded with zeros.
SparseMatrix tsne_affinities(const Matrix& rows, double perplexity, const Context& context);
/// The same from weighted links, of which each row's are first made to sum to 1.
SparseMatrix link_affinities(const SparseMatrix& links);

/// Σ affinity · q · (point - other), over the row of one point.
PlanePoint tsne_attraction(const SparseMatrix& affinities, std::span<const PlanePoint> points,
                           std::size_t point);

/// Points and cells of points that repel. The first `count` are in use, a multiple of kRowBlock.
struct Masses {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> mass;
  std::size_t count = 0;
};

struct Repulsion {
  /// Σ mass · q² · (point - other)
  PlanePoint force;
  /// Σ mass · q, the point itself included.
  float total = 0;
};

Repulsion tsne_repulsion(const Masses& masses, PlanePoint point);

/// A balanced k-d tree for Barnes-Hut sums. Nearby points share one walk of the tree, which leaves
/// a list of masses for the vector kernel.
class RepulsionTree {
 public:
  explicit RepulsionTree(std::size_t count);

  /// Without `regroups`, each cell keeps its points and only its box moves. That costs time later
  /// if the points have strayed, but no accuracy.
  void update(std::span<const PlanePoint> points, bool regroups, const Context& context);
  void repel(std::span<Repulsion> result, const Context& context);

 private:
  struct Member {
    PlanePoint at;
    std::uint32_t id;
  };
  /// In depth-first order: the first child follows its parent, and `next` follows the subtree.
  struct Cell {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t next = 0;
    PlanePoint center = {};
    PlanePoint low = {};
    PlanePoint high = {};
    /// The squared distance from which the cell counts as one mass.
    float far = 0;
  };

  void add_cells(std::uint32_t begin, std::uint32_t end, bool grouped);
  void measure(Cell& cell) const;
  static void place(Cell& cell, PlanePoint sum, PlanePoint low, PlanePoint high);
  void regroup(std::size_t index);
  void collect(const Cell& group, Masses& masses) const;

  std::vector<Member> members_;
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> groups_;
  std::vector<Masses> scratch_;
};

}  // namespace tiecast::learn
