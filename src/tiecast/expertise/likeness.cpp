#include "tiecast/expertise/likeness.hpp"

#include <algorithm>

namespace tiecast {

void Likeness::set(std::span<const Postings> lists) {
  float* const sums = sums_.data();
  for (const PaperId paper : touched()) sums[paper] = 0;
  std::size_t postings = 0;
  for (const Postings& each : lists) postings += each.list.size();
  touched_.resize(std::max(touched_.size(), std::min(postings, sums_.size()) + 1));
  // Papers are noted without a branch: as they come or, where most will, in one pass at the end.
  PaperId* next = touched_.data();
  const bool most = postings > sums_.size();
  for (const auto [list, factor] : lists) {
    for (const auto [paper, weight] : list) {
      if (!most) {
        *next = paper;
        next += sums[paper] == 0 ? 1 : 0;
      }
      sums[paper] += factor * weight;
    }
  }
  for (PaperId paper = 0; most && paper < sums_.size(); ++paper) {
    *next = paper;
    next += sums[paper] > 0 ? 1 : 0;
  }
  count_ = next - touched_.data();
}

}  // namespace tiecast
