#pragma once

#include "tiecast/base/context.hpp"
#include "tiecast/latent/model.hpp"

namespace tiecast::latent {

struct CaseControlOptions {
  std::size_t dimensions = 2;
  std::size_t epochs = 0;
  bool sociality = true;
};

/// The mode of the penalised case-control likelihood, in which each link is set against a few
/// random pairs. Time and memory follow the links and authors. A heavier link counts for more. The
/// intercept is corrected for the sampling, which is right where links are rare.
Parameters fit_case_control(const Graph& graph, const CaseControlOptions& options,
                            const Context& context);

}  // namespace tiecast::latent
