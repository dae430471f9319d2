#include "tiecast/ergm/pseudo/sampled_pairs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "tiecast/base/parallel.hpp"
#include "tiecast/base/random.hpp"

namespace tiecast::ergm {
namespace {

PairGroups::Counts sampled_at(double rate) {
  return {0, 1 / rate, (1 - rate) / (rate * rate)};
}

// Case-control sampling in two strata, since the few pairs within reach hold most of the evidence.
PairGroups case_control(Survey survey, double budget, std::uint64_t stream,
                        const Context& context) {
  // A covariate that many pairs have is met often enough among the distant ones.
  const double many = std::max(20 * budget, std::pow(survey.graph.node_count(), 2) / 10);
  std::erase_if(survey.covariates,
                [&](const PairCovariate* values) { return values->partner_count() > many; });
  std::vector<NodeId> authors(survey.classes.items().begin(), survey.classes.items().end());
  std::ranges::sort(authors);
  const auto count = static_cast<double>(authors.size());
  const double share = count / survey.graph.node_count();
  const double near_rate = std::min(1.0, budget / 2 / (share * survey.row_work() + 1));
  const double distant_rate = std::min(1.0, budget / (count * count));

  constexpr std::size_t kRows = 256;
  std::vector<PairGroups> parts(authors.size() / kRows + 1, PairGroups(survey.terms.width()));
  std::vector<std::unique_ptr<Scanner>> scanners(worker_count(context));
  parallel_for(context, authors.size(), kRows, [&](auto begin, auto end, auto worker) {
    if (!scanners[worker]) scanners[worker] = std::make_unique<Scanner>(survey);
    Scanner& scanner = *scanners[worker];
    Random random(context.seed, "ergm pairs", mix(stream, begin));
    std::array<double, kMaxStatistics> changes;
    const auto add = [&](const Dyad& dyad, PairGroups::Counts counts) {
      survey.terms.change(dyad, changes.data());
      parts[begin / kRows].add(changes.data(), counts);
    };
    const auto gap = [&] {
      return 1 + std::floor(std::log1p(-random.uniform()) / std::log1p(-distant_rate));
    };
    for (std::size_t i = begin; i < end; ++i) {
      const NodeId u = authors[i];
      scanner.scan(u, u + 1, [&](const Dyad& dyad) {
        if (!survey.counts(dyad)) return;
        if (survey.outcome(dyad)) return add(dyad, {1, 0});
        if (random.chance(near_rate)) add(dyad, sampled_at(near_rate));
      });
      for (double j = i + gap(); j < count; j += gap()) {
        const NodeId v = authors[static_cast<std::size_t>(j)];
        if (!scanner.visited(v)) add(scanner.bare(u, v, false), sampled_at(distant_rate));
      }
    }
  });
  for (std::size_t i = 1; i < parts.size(); ++i) parts[0].add(parts[i]);
  return std::move(parts[0]);
}

}  // namespace

PairSample sample_pairs(const Survey& survey, std::size_t budget, std::uint64_t stream,
                        const Context& context) {
  PairGroups groups(survey.terms.width());
  if (survey.work() <= 20.0 * budget && collect_groups(survey, budget, groups, context.silent())) {
    return {std::move(groups)};
  }
  return {case_control(survey, static_cast<double>(budget), stream, context), false};
}

PairGroups repeat_pairs(const Survey& survey) {
  PairGroups groups(survey.terms.width());
  Scanner scanner(survey);
  std::array<double, kMaxStatistics> changes;
  for (const Link link : survey.graph.links()) {
    if (!survey.at_risk(link.u) || !survey.at_risk(link.v)) continue;
    const Dyad dyad = scanner.dyad(link.u, link.v);
    survey.terms.change(dyad, changes.data());
    groups.add(changes.data(), PairGroups::one(survey.outcome(dyad)));
  }
  return groups;
}

}  // namespace tiecast::ergm
