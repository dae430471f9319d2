#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tiecast/evaluate/score_key.hpp"

namespace tiecast {

/// The candidates whose predicted chance is at least `from` and below `to`.
struct CalibrationBin {
  double from;
  double to;
  std::uint64_t pairs;
  double mean_chance;
  double share_true;
};

/// Predicted chances beside what came true. An unscored pair counts as a chance of 0.
class Calibration {
 public:
  void add(double chance, bool came_true, std::uint64_t pairs = 1);
  void add_non_links(std::span<const ScoreKey> chances);
  Calibration& operator+=(const Calibration& other);

  /// Those that hold a pair.
  [[nodiscard]] std::vector<CalibrationBin> bins() const;

 private:
  static constexpr std::array kEdges{0.0, 0.001, 0.003, 0.01, 0.03, 0.07, 0.14, 0.3, 0.5, 1.0};
  /// Chances are summed as whole multiples of this, so that their order changes nothing.
  static constexpr double kUnit = 0x1p-36;

  struct Sums {
    std::uint64_t pairs = 0;
    std::uint64_t links = 0;
    std::uint64_t units = 0;
  };
  std::array<Sums, kEdges.size() - 1> sums_;
};

}  // namespace tiecast
