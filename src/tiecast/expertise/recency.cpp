#include "tiecast/expertise/recency.hpp"

#include <map>

namespace tiecast {

int last_year_of(const Corpus& corpus) {
  std::map<int, std::size_t, std::greater<>> by_year;
  for (const int year : corpus.years) ++by_year[year];
  by_year.erase(kNoYear);
  std::size_t later = 0;
  int last = by_year.empty() ? kNoYear : by_year.begin()->first;
  for (int above = last; const auto& [year, papers] : by_year) {
    if (100 * later >= corpus.paper_count()) break;
    if (above - year > 2) last = year;
    later += papers;
    above = year;
  }
  return last;
}

Recency::Recency(int last_year, float kept_each_year) : last_year_(last_year) {
  for (float left = 1; float& weight : by_age_) {
    weight = left;
    left *= kept_each_year;
  }
}

}  // namespace tiecast
