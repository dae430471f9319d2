#include <algorithm>
#include <utility>

#include "tiecast/base/parallel.hpp"
#include "tiecast/learn/tsne_forces.hpp"

namespace tiecast::learn {
namespace {

constexpr std::uint32_t kLeafPoints = 12;
constexpr std::uint32_t kGroupPoints = 48;
/// The widest angle, seen from any point of a group, at which a cell counts as one mass.
constexpr float kOpeningAngle = 0.5F;

}  // namespace

RepulsionTree::RepulsionTree(std::size_t count) : members_(count) {
  for (std::uint32_t id = 0; id < count; ++id) members_[id].id = id;
  add_cells(0, count, false);
}

void RepulsionTree::add_cells(std::uint32_t begin, std::uint32_t end, bool grouped) {
  const std::size_t index = cells_.size();
  cells_.push_back({begin, end});
  const bool small = end - begin <= kGroupPoints;
  if (small && !grouped) groups_.push_back(index);
  if (end - begin > kLeafPoints) {
    add_cells(begin, (begin + end) / 2, small);
    add_cells((begin + end) / 2, end, small);
  }
  cells_[index].next = cells_.size();
}

void RepulsionTree::measure(Cell& cell) const {
  PlanePoint low = members_[cell.begin].at;
  PlanePoint high = low;
  PlanePoint sum;
  for (std::uint32_t i = cell.begin; i < cell.end; ++i) {
    const auto [x, y] = members_[i].at;
    low = {std::min(low.x, x), std::min(low.y, y)};
    high = {std::max(high.x, x), std::max(high.y, y)};
    sum = {sum.x + x, sum.y + y};
  }
  place(cell, sum, low, high);
}

void RepulsionTree::place(Cell& cell, PlanePoint sum, PlanePoint low, PlanePoint high) {
  const auto count = static_cast<float>(cell.end - cell.begin);
  const float reach = std::max(high.x - low.x, high.y - low.y) / kOpeningAngle;
  cell = {cell.begin, cell.end, cell.next,    {sum.x / count, sum.y / count},
          low,        high,     reach * reach};
}

void RepulsionTree::regroup(std::size_t index) {
  Cell& cell = cells_[index];
  if (cell.end - cell.begin <= kLeafPoints) return;
  measure(cell);
  const bool wide = cell.high.x - cell.low.x > cell.high.y - cell.low.y;
  const auto first = members_.begin();
  std::nth_element(first + cell.begin, first + (cell.begin + cell.end) / 2, first + cell.end,
                   [wide](const Member& a, const Member& b) {
                     return wide ? a.at.x < b.at.x : a.at.y < b.at.y;
                   });
}

void RepulsionTree::update(std::span<const PlanePoint> points, bool regroups,
                           const Context& context) {
  for (Member& member : members_) member.at = points[member.id];
  // The top of the tree first, and then the subtrees below it on all threads.
  std::vector<std::size_t> subtrees;
  for (std::size_t index = 0; regroups && index < cells_.size();) {
    if (cells_[index].end - cells_[index].begin > members_.size() / 4 + kLeafPoints) {
      regroup(index++);
    } else {
      subtrees.push_back(std::exchange(index, cells_[index].next));
    }
  }
  parallel_for(context, subtrees.size(), 1, [&](std::size_t i, std::size_t, unsigned) {
    for (std::size_t index = subtrees[i]; index < cells_[subtrees[i]].next; ++index) regroup(index);
  });
  for (std::size_t index = cells_.size(); index-- > 0;) {
    if (cells_[index].next == index + 1) {
      measure(cells_[index]);
      continue;
    }
    const Cell& a = cells_[index + 1];
    const Cell& b = cells_[a.next];
    const auto in_a = static_cast<float>(a.end - a.begin);
    const auto in_b = static_cast<float>(b.end - b.begin);
    place(cells_[index],
          {in_a * a.center.x + in_b * b.center.x, in_a * a.center.y + in_b * b.center.y},
          {std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)});
  }
}

void RepulsionTree::collect(const Cell& group, Masses& masses) const {
  for (auto* column : {&masses.x, &masses.y, &masses.mass}) column->resize(padded(members_.size()));
  std::size_t count = 0;
  const auto add = [&](PlanePoint at, float mass) {
    masses.x[count] = at.x;
    masses.y[count] = at.y;
    masses.mass[count++] = mass;
  };
  for (std::uint32_t index = 0; index < cells_.size();) {
    const Cell& cell = cells_[index];
    const auto [x, y] = cell.center;
    const float dx = x - std::min(std::max(x, group.low.x), group.high.x);
    const float dy = y - std::min(std::max(y, group.low.y), group.high.y);
    if (dx * dx + dy * dy >= cell.far) {
      add(cell.center, static_cast<float>(cell.end - cell.begin));
      index = cell.next;
    } else if (++index == cell.next) {
      for (std::uint32_t i = cell.begin; i < cell.end; ++i) add(members_[i].at, 1);
    }
  }
  while (count % kRowBlock != 0) add({}, 0);
  masses.count = count;
}

void RepulsionTree::repel(std::span<Repulsion> result, const Context& context) {
  scratch_.resize(worker_count(context));
  parallel_for(context, groups_.size(), 8,
               [&](std::size_t begin, std::size_t end, unsigned worker) {
                 for (std::size_t g = begin; g < end; ++g) {
                   const Cell& group = cells_[groups_[g]];
                   collect(group, scratch_[worker]);
                   for (std::uint32_t i = group.begin; i < group.end; ++i) {
                     result[members_[i].id] = tsne_repulsion(scratch_[worker], members_[i].at);
                   }
                 }
               });
}

}  // namespace tiecast::learn
