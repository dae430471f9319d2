#include <algorithm>

#include "tiecast/base/parallel.hpp"
#include "tiecast/latent/pair_sample.hpp"
#include "tiecast/latent/summary/summary.hpp"

namespace tiecast::latent {

// A pair that stands for several gets their chance, so that every pair keeps its own.
std::vector<ergm::Envelope> goodness_of_fit(const Specification& model, const Posterior& posterior,
                                            bool exact, const Context& context) {
  const NodeId authors = model.graph.node_count();
  std::vector<ergm::Profile> profiles(std::min<std::size_t>(100, posterior.draws.size()));
  Progress progress(context, "Simulating", profiles.size());
  parallel_for(context, profiles.size(), 1, [&](std::size_t i, std::size_t, unsigned) {
    const Parameters& at = posterior.draws[i * posterior.draws.size() / profiles.size()].parameters;
    Random random(context.seed, "latent simulation", i);
    const PairSample pairs = exact ? all_pairs(authors) : nearby_pairs(model, at, random);
    std::vector<Link> links;
    PairCovariates::Design design;
    pairs.for_each([&](NodeId u, NodeId v, double weight) {
      model.covariates.design(u, v, design);
      if (random.chance(weight * logistic(at.log_odds(u, v, design)))) links.push_back({u, v});
    });
    profiles[i] = ergm::profile_of(Graph::from_links(authors, links));
    progress.advance();
  });
  return ergm::compare_profiles(ergm::profile_of(model.graph), profiles);
}

}  // namespace tiecast::latent
