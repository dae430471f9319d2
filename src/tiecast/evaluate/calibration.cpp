#include "tiecast/evaluate/calibration.hpp"

#include <algorithm>

namespace tiecast {

void Calibration::add(double chance, bool came_true, std::uint64_t pairs) {
  std::size_t bin = 0;
  while (bin + 1 < sums_.size() && chance >= kEdges[bin + 1]) ++bin;
  sums_[bin].pairs += pairs;
  sums_[bin].links += came_true ? pairs : 0;
  sums_[bin].units += pairs * static_cast<std::uint64_t>(std::clamp(chance, 0.0, 1.0) / kUnit);
}

// Nearly all fall into the first bin, whose sums can then stay in registers.
void Calibration::add_non_links(std::span<const ScoreKey> chances) {
  std::uint64_t pairs = 0;
  std::int64_t units = 0;
  for (const ScoreKey key : chances) {
    if (key < kZeroKey || key >= score_key(kEdges[1])) [[unlikely]] {
      add(key_score(key), false);
      continue;
    }
    ++pairs;
    units += static_cast<std::int64_t>(key_score(key) / kUnit);
  }
  sums_[0].pairs += pairs;
  sums_[0].units += units;
}

Calibration& Calibration::operator+=(const Calibration& other) {
  for (std::size_t bin = 0; bin < sums_.size(); ++bin) {
    sums_[bin].pairs += other.sums_[bin].pairs;
    sums_[bin].links += other.sums_[bin].links;
    sums_[bin].units += other.sums_[bin].units;
  }
  return *this;
}

std::vector<CalibrationBin> Calibration::bins() const {
  std::vector<CalibrationBin> filled;
  for (std::size_t bin = 0; bin < sums_.size(); ++bin) {
    const Sums& sums = sums_[bin];
    if (sums.pairs == 0) continue;
    const auto pairs = static_cast<double>(sums.pairs);
    filled.push_back(
        {kEdges[bin], kEdges[bin + 1], sums.pairs, sums.units * kUnit / pairs, sums.links / pairs});
  }
  return filled;
}

}  // namespace tiecast
