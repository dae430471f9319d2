#include "tiecast/evaluate/tally.hpp"

#include <algorithm>
#include <utility>

#include "tiecast/base/random.hpp"

namespace tiecast {
namespace {

KeyLevels levels_of(std::span<const double> scores, std::optional<double> threshold) {
  std::vector<ScoreKey> keys;
  keys.reserve(scores.size() + 2);
  for (const double score : scores) keys.push_back(score_key(score));
  if (threshold) keys.push_back(score_key(*threshold));
  return KeyLevels(std::move(keys));
}

}  // namespace

Tally::Tally(const Candidates& candidates, std::span<const double> link_scores,
             std::optional<double> threshold)
    : levels_(levels_of(link_scores, threshold)),
      groups_(candidates.eligible.size()),
      links_(levels_.bucket_count()),
      non_links_(levels_.bucket_count()) {
  for (const NodeId u : candidates.authors) {
    groups_[u] = hash_text(candidates.training.names[u]) % kAuthorGroups;
  }
  for (const double score : link_scores) ++links_[levels_.bucket(score_key(score))];
  merge_buckets();
  for (std::size_t i = 0; i < link_scores.size(); ++i) {
    const std::size_t step = merged_step_[levels_.bucket(score_key(link_scores[i]))];
    ++group_counts_[group(candidates.test_links[i].u)][2 * step];
  }
}

void Tally::merge_buckets() {
  merged_step_.resize(links_.size());
  std::uint32_t step = 0;
  std::uint64_t before = 0;
  std::uint64_t inside = 0;
  for (std::size_t bucket = links_.size() - 1; bucket > 0; --bucket) {
    // A step ends once it is full, and before a tie that would fill it. Bucket 1 is the unscored.
    const std::uint64_t full = before / 100 + 1;
    if (inside >= full || links_[bucket] >= full || bucket == 1) {
      ++step;
      before += std::exchange(inside, 0);
    }
    merged_step_[bucket] = step;
    inside += links_[bucket];
  }
  group_counts_.assign(kAuthorGroups, std::vector<double>(2 * (step + 1)));
}

void Tally::Counter::add(NodeId source, std::span<const ScoreKey> keys, std::uint64_t unscored) {
  if (group_ != tally_.group(source)) flush();
  group_ = tally_.group(source);
  const KeyLevels& levels = tally_.levels_;
  std::array<std::uint32_t, KeyLevels::kBatch> buckets;
  for (std::size_t first = 0; first < keys.size(); first += buckets.size()) {
    const std::size_t count = std::min(buckets.size(), keys.size() - first);
    levels.find_buckets(keys.subspan(first, count), buckets.data());
    for (std::size_t i = 0; i < count; ++i) ++counts_[buckets[i]];
  }
  counts_[levels.bucket(kUnscoredKey)] += unscored;
}

void Tally::Counter::flush() {
  if (!group_) return;
  const std::scoped_lock lock(tally_.mutex_);
  // Whole numbers add up exactly in doubles, so the order of the threads changes nothing.
  std::vector<double>& merged = tally_.group_counts_[*std::exchange(group_, std::nullopt)];
  for (std::size_t bucket = 0; bucket < counts_.size(); ++bucket) {
    if (counts_[bucket] == 0) continue;
    tally_.non_links_[bucket] += counts_[bucket];
    merged[2 * tally_.merged_step_[bucket] + 1] += std::exchange(counts_[bucket], 0);
  }
}

std::vector<Step> Tally::steps() const {
  std::vector<Step> all;
  for (std::size_t bucket = links_.size() - 1; bucket > 0; --bucket) {
    if (links_[bucket] + non_links_[bucket] == 0) continue;
    all.push_back({levels_.floor(bucket), static_cast<double>(links_[bucket]),
                   static_cast<double>(non_links_[bucket])});
  }
  return all;
}

std::vector<Step> Tally::resampled_steps(const GroupWeights& weights) const {
  std::vector<double> sums(group_counts_.front().size());
  // Six groups at a time spare most visits to the sums. Whole numbers add up exactly in any order.
  for (unsigned g = 0; g < kAuthorGroups;) {
    std::array<const double*, 6> counts{};
    std::array<double, 6> times{};
    counts.fill(group_counts_[g].data());
    for (std::size_t k = 0; k < counts.size() && g < kAuthorGroups; ++g) {
      if (weights[g] == 0) continue;
      counts[k] = group_counts_[g].data();
      times[k++] = weights[g];
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
      double sum = sums[i];
      for (std::size_t k = 0; k < counts.size(); ++k) sum += times[k] * counts[k][i];
      sums[i] = sum;
    }
  }
  std::vector<Step> all(sums.size() / 2);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = {kUndefined, sums[2 * i], sums[2 * i + 1]};
  return all;
}

}  // namespace tiecast
