#include "tiecast/ergm/pseudo/pair_groups.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <numeric>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"

namespace tiecast::ergm {
namespace {

/// The pairs of the authors in [begin, end) with those above them.
PairGroups group_rows(const Survey& survey, Scanner& scanner, NodeId begin, NodeId end) {
  const std::size_t class_count = survey.classes.size();
  std::vector<std::int64_t> beyond(class_count);
  for (std::size_t c = 0; c < class_count; ++c) {
    beyond[c] = survey.classes[c].end() - std::ranges::lower_bound(survey.classes[c], end);
  }
  std::vector<NodeId> sources(end - begin);
  std::iota(sources.begin(), sources.end(), begin);
  std::erase_if(sources, [&](NodeId u) { return !survey.at_risk(u); });
  std::ranges::sort(sources, {}, [&](NodeId u) { return std::pair(survey.class_of[u], u); });

  PairGroups groups(survey.terms.width());
  std::array<double, kMaxStatistics> changes;
  // By class: the partners of the current class of sources, less those that a scan has visited.
  std::vector<std::int64_t> distant(class_count);
  std::int64_t run = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const NodeId u = sources[i];
    ++run;
    for (NodeId v = u + 1; v < end; ++v) distant[survey.class_of[v]] += survey.at_risk(v) ? 1 : 0;
    scanner.scan(u, u + 1, [&](const Dyad& dyad) {
      if (survey.at_risk(dyad.v)) --distant[survey.class_of[dyad.v]];
      if (!survey.counts(dyad)) return;
      survey.terms.change(dyad, changes.data());
      groups.add(changes.data(), PairGroups::one(survey.outcome(dyad)));
    });
    if (i + 1 < sources.size() && survey.class_of[sources[i + 1]] == survey.class_of[u]) continue;
    for (std::uint32_t c = 0; c < class_count; ++c) {
      const std::int64_t count = std::exchange(distant[c], 0) + run * beyond[c];
      if (count == 0) continue;
      survey.terms.change(survey.distant(u, c), changes.data());
      groups.add(changes.data(), {0, static_cast<double>(count)});
    }
    run = 0;
  }
  return groups;
}

}  // namespace

void PairGroups::add(const double* changes, Counts counts) {
  std::uint64_t key = 0;
  for (std::size_t k = 0; k < width_; ++k) {
    key = (std::rotl(key, 23) ^ std::bit_cast<std::uint64_t>(changes[k])) * 0x9e3779b97f4a7c15;
  }
  const auto hash = static_cast<std::uint32_t>(mix(key));
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].group != 0; at = (at + 1) & mask) {
    const std::size_t group = slots_[at].group - 1;
    if (slots_[at].hash == hash &&
        std::equal(changes, changes + width_, changes_.data() + group * width_)) {
      counts_[group].linked += counts.linked;
      counts_[group].unlinked += counts.unlinked;
      counts_[group].variance += counts.variance;
      return;
    }
  }
  changes_.insert(changes_.end(), changes, changes + width_);
  counts_.push_back(counts);
  slots_[at] = {hash, static_cast<std::uint32_t>(size())};
  if (2 * size() > slots_.size()) grow();
}

void PairGroups::add(const PairGroups& other) {
  for (std::size_t i = 0; i < other.size(); ++i) add(other.changes(i).data(), other.counts(i));
}

double PairGroups::linked() const {
  double sum = 0;
  for (const Counts counts : counts_) sum += counts.linked;
  return sum;
}

void PairGroups::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.group == 0) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].group != 0) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

bool for_each_batch(const Survey& survey, const Context& context,
                    FunctionRef<bool(const PairGroups&)> take) {
  const std::size_t authors = survey.graph.node_count();
  // Long batches share more of the work on classes; short ones bound the memory.
  const double affordable = 1e6 / (survey.terms.width() + 1) * authors / (survey.work() + 1);
  const auto rows = static_cast<std::size_t>(std::clamp(affordable, 1.0, 512.0));
  std::vector<std::size_t> starts;
  for (std::size_t start = 0; start < authors; start += rows) starts.push_back(start);
  Random(0, "ergm batches").shuffle(starts);

  Progress progress(context, "Counting pairs", starts.size());
  std::vector<std::unique_ptr<Scanner>> scanners(worker_count(context));
  const std::size_t wave = std::min<std::size_t>(2 * scanners.size(), 32);
  for (std::size_t done = 0; done < starts.size(); done += wave) {
    std::vector<PairGroups> batches(std::min(wave, starts.size() - done), PairGroups(0));
    parallel_for(context, batches.size(), 1, [&](auto i, auto /*end*/, auto worker) {
      if (!scanners[worker]) scanners[worker] = std::make_unique<Scanner>(survey);
      const std::size_t start = starts[done + i];
      batches[i] = group_rows(survey, *scanners[worker], start, std::min(start + rows, authors));
      progress.advance();
    });
    for (const PairGroups& batch : batches) {
      if (!take(batch)) return false;
    }
  }
  return true;
}

bool collect_groups(const Survey& survey, std::size_t most, PairGroups& groups,
                    const Context& context) {
  return for_each_batch(survey, context, [&](const PairGroups& batch) {
    if (groups.size() > most) return false;
    groups.add(batch);
    return true;
  });
}

}  // namespace tiecast::ergm
