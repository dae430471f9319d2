#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <vector>

namespace tiecast {

/// An approximation may lose one in a hundred of the exact top 10. A sample is held to less, to
/// allow for its own error.
inline constexpr std::size_t kCheckedHead = 10;
inline constexpr double kMostMissedInSample = 0.004;

/// A floor that keeps every score which a printed list would tie with this one.
inline double just_below(double score) {
  return score - std::abs(score) * 1e-6;
}

/// Follows the lowest of the best few scores in a stream.
class Head {
 public:
  /// With a count of 0, the floor stays as it is given.
  void start(std::size_t count, double floor = -std::numeric_limits<double>::infinity()) {
    count_ = count;
    floor_ = floor;
    best_.clear();
  }

  /// Nothing below this belongs to the head, or ties with it.
  [[nodiscard]] double floor() const { return floor_; }

  /// Returns whether the score is among the best so far.
  bool add(double score) {
    if (best_.size() == count_) {
      if (count_ == 0 || score <= best_.front()) return false;
      std::ranges::pop_heap(best_, std::greater());
      best_.pop_back();
    }
    best_.push_back(score);
    std::ranges::push_heap(best_, std::greater());
    if (best_.size() == count_) floor_ = std::max(floor_, just_below(best_.front()));
    return true;
  }

 private:
  std::size_t count_ = 0;
  double floor_ = 0;
  std::vector<double> best_;
};

}  // namespace tiecast
