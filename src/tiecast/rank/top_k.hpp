#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "tiecast/rank/ranking.hpp"

namespace tiecast {

/// Keeps the best `count` predictions of a stream, in amortised constant time each.
class TopK {
 public:
  explicit TopK(std::size_t count) : count_(count) {}

  /// Nothing below this can still get in.
  [[nodiscard]] double floor() const { return floor_; }

  /// False for most pairs that tie with the last and would lose to it.
  [[nodiscard]] bool may_take(double score, std::uint64_t tie_key) const {
    return floor_ == kUnscored || tie_key <= last_.tie_key ||
           round_to_bits(score, 24) > last_.prediction.score;
  }

  void offer(Prediction prediction, std::uint64_t tie_key) {
    prediction.score = round_to_bits(prediction.score, 24);
    const Entry entry{prediction, tie_key};
    if (floor_ != kUnscored && !outranks(entry, last_)) return;
    entries_.push_back(entry);
    if (entries_.size() / 2 >= count_) trim();
  }

  /// Drops all but the best, which raises the floor.
  void trim() {
    if (count_ == 0 || entries_.size() < count_) return;
    std::nth_element(entries_.begin(), entries_.begin() + (count_ - 1), entries_.end(), outranks);
    entries_.resize(count_);
    last_ = entries_.back();
    floor_ = just_below(last_.prediction.score);
  }

  void absorb(TopK& other) {
    entries_.insert(entries_.end(), other.entries_.begin(), other.entries_.end());
    other.entries_ = std::vector<Entry>();
    trim();
  }

  /// The best, in order. Leaves this empty.
  std::vector<Prediction> take() {
    trim();
    std::sort(entries_.begin(), entries_.end(), outranks);
    std::vector<Prediction> best(std::min(count_, entries_.size()));
    for (std::size_t i = 0; i < best.size(); ++i) best[i] = entries_[i].prediction;
    entries_.clear();
    floor_ = kUnscored;
    return best;
  }

 private:
  struct Entry {
    Prediction prediction;
    std::uint64_t tie_key;
  };

  static constexpr auto outranks = [](const Entry& a, const Entry& b) {
    return std::tie(b.prediction.score, a.tie_key, a.prediction.source, a.prediction.target) <
           std::tie(a.prediction.score, b.tie_key, b.prediction.source, b.prediction.target);
  };

  std::size_t count_;
  std::vector<Entry> entries_;
  Entry last_{};
  double floor_ = kUnscored;
};

}  // namespace tiecast
