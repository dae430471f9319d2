#include "tiecast/learn/logistic.hpp"

#include "tests/support/support.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/learn/columns.hpp"

namespace tiecast::test {
namespace {

TEST(Logistic, FindsSlopesAndLevelsFromWeightedCasesWithOffsets) {
  Random random(1);
  std::vector groups(2, LabelledCases{2});
  for (int i = 0; i < 80'000; ++i) {
    const std::array row{static_cast<float>(random.normal()), static_cast<float>(random.uniform())};
    const auto offset = static_cast<float>(random.uniform());
    const bool label = random.chance(inverse_logit(-3 + i % 2 + offset + 1.5 * row[0] - row[1]));
    if (label || random.chance(0.25)) groups[i % 2].add(row, label, label ? 1 : 4, offset);
  }
  const LogisticFit fit = fit_logistic(groups, {10, 10, {10, 10}}, {});
  EXPECT_NEAR(fit.slopes[0], 1.5, 0.07);
  EXPECT_NEAR(fit.slopes[1], -1, 0.15);
  EXPECT_NEAR(fit.intercept + fit.levels[0], -3, 0.1);
  EXPECT_NEAR(fit.intercept + fit.levels[1], -2, 0.1);
  EXPECT_NEAR(fit_logistic(groups, {10, 10, {1e-4, 10}}, {}).slopes[0], 0, 1e-3);
}

TEST(Columns, KernelsEqualPlainLoops) {
  constexpr std::size_t kSize = 21;
  Random random(1);
  std::vector<float> given(columns::kVectorWidth * kSize);
  for (float& value : given) value = static_cast<float>(3 * random.uniform());
  std::vector<float> logs = given;
  std::vector<float> chances = given;
  std::vector<float> dots(kSize);
  std::vector<std::uint32_t> rows(kSize);
  for (std::uint32_t& row : rows) row = random.below(kSize);
  columns::soft_log(std::span(logs).first(kSize), 0.1F);
  columns::add_scaled(std::span(chances).first(kSize), logs.data(), -2);
  columns::inverse_logit(std::span(chances).first(kSize));
  columns::dots(given.data(), given.data(), rows, dots.data());
  for (std::size_t i = 0; i < kSize; ++i) {
    EXPECT_NEAR(logs[i], std::log1p(given[i] / 0.1), 1e-5);
    EXPECT_NEAR(chances[i], inverse_logit(given[i] - 2 * logs[i]), 1e-6);
    double dot = 0;
    for (std::size_t k = 0; k < columns::kVectorWidth; ++k)
      dot += given[k] * given[rows[i] * columns::kVectorWidth + k];
    EXPECT_NEAR(dots[i], dot, 1e-3);
  }
}

}  // namespace
}  // namespace tiecast::test
