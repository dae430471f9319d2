#include "tiecast/methods/auto/timeline.hpp"

#include <map>

namespace tiecast::forecaster {

std::optional<Timeline> timeline_of(const Corpus& corpus) {
  std::map<int, std::size_t> by_year;
  for (const int year : corpus.years) ++by_year[year];
  const std::size_t dated = corpus.paper_count() - by_year[kNoYear];
  by_year.erase(kNoYear);
  if (2 * dated <= corpus.paper_count()) return std::nullopt;
  Timeline timeline{.undated_share = 1 - static_cast<double>(dated) / corpus.paper_count()};

  // A year is not full if it has under 60% of the mean of the three before it that have papers.
  for (; by_year.size() > 1; by_year.erase(std::prev(by_year.end()))) {
    auto year = by_year.rbegin();
    const std::size_t papers = year->second;
    double before = 0;
    int years = 0;
    for (++year; year != by_year.rend() && years < 3; ++year, ++years) before += year->second;
    if (papers >= 0.6 * before / years && papers >= dated / 500) break;
    timeline.later_papers += papers;
  }
  auto first = by_year.begin();
  const std::size_t stray = (dated - timeline.later_papers) / 100;
  for (std::size_t older = first->second; older <= stray; older += first->second) ++first;
  timeline.years = {first->first, by_year.rbegin()->first};

  return timeline;
}

}  // namespace tiecast::forecaster
