#include "tiecast/workflow/goodness.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "tiecast/base/text.hpp"
#include "tiecast/report/plot.hpp"

namespace tiecast {

Cell count_or_measure(double value) {
  const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
  return whole ? Cell(static_cast<std::int64_t>(value)) : Cell(value);
}

Table goodness_table(std::span<const ergm::Envelope> rows) {
  Table table{{{"measure", Column::text},
               {"value", Column::text},
               "observed",
               {"mean", Column::real},
               "low",
               "high",
               {"p", Column::real}}};
  for (const ergm::Envelope& row : rows) {
    table.rows.push_back({row.measure, row.value, count_or_measure(row.observed), row.mean,
                          count_or_measure(row.low), count_or_measure(row.high), row.p});
  }
  return table;
}

report::Figure goodness_figure(std::span<const ergm::Envelope> rows) {
  constexpr std::array<std::array<const char*, 3>, 3> kMeasures{
      {{"degree", "Degree", "Authors"},
       {"shared_partners", "Shared partners", "Links"},
       {"distance", "Distance", "Pairs"}}};
  std::vector<report::Panel> panels;
  for (const auto& [measure, title, items] : kMeasures) {
    report::Series simulated{"Simulated: mean and middle 95%", report::Mark::band, 0};
    report::Series observed{"Observed", report::Mark::line, 1};
    for (const ergm::Envelope& row : rows) {
      const std::optional<double> value = parse_number(row.value);
      if (row.measure != measure || !value) continue;
      simulated.points.push_back({*value, row.mean, row.low, row.high});
      observed.points.push_back({*value, row.observed});
    }
    if (observed.points.empty()) continue;
    panels.push_back({fmt::format("{} by {}", items, ascii_lower(title)),
                      {.title = title, .whole = true},
                      {.title = items, .low = 0, .whole = true},
                      {simulated, observed}});
  }
  return report::plot({"goodness-of-fit", "Goodness of fit",
                       "Where the observed line leaves the band, the model misses something in the "
                       "network. Pairs without a path are in the table only."},
                      std::move(panels));
}

std::string goodness_verdict(std::span<const ergm::Envelope> rows, std::string_view networks) {
  std::size_t counts = 0;
  std::size_t outside = 0;
  for (const ergm::Envelope& row : rows) {
    if (row.measure == "model" || (row.observed == 0 && row.high == 0)) continue;
    ++counts;
    outside += row.observed < row.low || row.observed > row.high ? 1 : 0;
  }
  if (counts == 0) return {};
  return fmt::format(
      "Of {} of degrees, shared partners and distances, {} outside the middle 95% of {}. A model "
      "that fits well leaves about one in twenty there.",
      counted(counts, "observed count"), counted(outside, "lies", "lie"), networks);
}

}  // namespace tiecast
