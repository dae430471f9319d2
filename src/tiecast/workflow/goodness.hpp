// Goodness of fit, as every model of links shows it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tiecast/ergm/goodness.hpp"
#include "tiecast/report/figure.hpp"

namespace tiecast {

/// Whole numbers print in full.
Cell count_or_measure(double value);

Table goodness_table(std::span<const ergm::Envelope> rows);
/// Of degrees, shared partners and distances, which must be among the rows.
report::Figure goodness_figure(std::span<const ergm::Envelope> rows);
/// How many of those lie outside the middle 95% of `networks`. Empty if there are none.
std::string goodness_verdict(std::span<const ergm::Envelope> rows, std::string_view networks);

}  // namespace tiecast
