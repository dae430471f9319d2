#include "tiecast/evaluate/row_counter.hpp"

#include <algorithm>
#include <functional>

#include "tiecast/base/error.hpp"

namespace tiecast {

void fill_keys(std::span<const double> scores, std::vector<ScoreKey>& keys) {
  if (keys.size() < scores.size()) keys.resize(scores.size());
  if (!score_keys(scores, keys.data())) {
    throw FitError("the method gave a score that is not a finite number.");
  }
}

std::span<const ScoreKey> RowCounter::non_link_keys(std::span<const NodeId> targets, NodeId lowest,
                                                    bool with_links) {
  kept_keys_.resize(row_keys_.size());
  const ScoreKey* keys = row_keys_.data();
  const RowLabels::Label* labels = labels_.data();
  ScoreKey* kept = kept_keys_.data();
  std::size_t count = 0;
  // A run is copied as far as all its targets count, which is far in a row that scores everyone.
  constexpr std::size_t kRun = 128;
  for (std::size_t first = 0; first < targets.size(); first += kRun) {
    const std::size_t last = std::min(first + kRun, targets.size());
    const auto counts = [&](std::size_t i) {
      return static_cast<std::size_t>(targets[i] >= lowest) &
             static_cast<std::size_t>(labels[targets[i]] == RowLabels::non_link);
    };
    std::size_t run = first;
    while (run < last && counts(run) != 0) ++run;
    std::copy(keys + first, keys + run, kept + count);
    count += run - first;
    for (std::size_t i = run; i < last; ++i) {
      // Without a branch: which targets count cannot be predicted.
      kept[count] = keys[i];
      count += counts(i);
      if (with_links && labels[targets[i]] == RowLabels::test_link) link_keys_.push_back(keys[i]);
    }
  }
  return {kept, count};
}

void RowCounter::count_pairs(const Row& row) {
  labels_.select(row.source);
  fill_keys(row.scores, row_keys_);
  const auto keys = non_link_keys(row.targets, row.source, false);
  const auto linked = pairs_.test.neighbors(row.source);
  const std::size_t links = linked.end() - std::ranges::upper_bound(linked, row.source);
  const std::uint64_t unscored = pairs_.row_length[row.source] - links - keys.size();
  counter_.add(row.source, keys, unscored);
  if (!chances_) return;
  calibration_.add_non_links(keys);
  calibration_.add(0, false, unscored);
}

std::span<const Step> RowCounter::own_list(const Row& row, double depth) {
  if (row.own.data() != row.scores.data()) fill_keys(row.own, row_keys_);
  link_keys_.clear();
  const auto keys = non_link_keys(row.targets, 0, true);
  link_keys_.resize(pairs_.test.degree(row.source), kUnscoredKey);
  std::ranges::sort(link_keys_, std::greater());
  const double non_links = pairs_.list_length[row.source] - link_keys_.size();

  steps_.clear();
  double passed = 0;
  for (auto link = link_keys_.begin();
       link != link_keys_.end() && passed + (link - link_keys_.begin()) < depth;) {
    const ScoreKey level = *link;
    const auto next = std::upper_bound(link, link_keys_.end(), level, std::greater());
    std::uint32_t above = 0;
    std::uint32_t equal = 0;
    for (const ScoreKey key : keys) {
      above += key > level ? 1 : 0;
      equal += key == level ? 1 : 0;
    }
    const double tied = level == kUnscoredKey ? non_links - above : equal;
    steps_.push_back({.non_links = above - passed});
    steps_.push_back({.links = static_cast<double>(next - link), .non_links = tied});
    passed = above + tied;
    link = next;
  }
  return steps_;
}

const Calibration& RowCounter::finish() {
  counter_.flush();
  return calibration_;
}

}  // namespace tiecast
