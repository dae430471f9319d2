#pragma once

#include "tests/support/support.hpp"
#include "tiecast/base/random.hpp"
#include "tiecast/latent/model.hpp"

namespace tiecast::test {

/// Author u is in cluster u % 3, and has the "parity" u % 2. Sharing that adds 1 to the log-odds.
struct Planted {
  Planted(NodeId authors, double spread, std::uint64_t seed) : truth(authors, 2, 1) {
    Random random(seed);
    Strings::Builder parities;
    truth.coefficients = {1, 1};
    for (NodeId u = 0; u < authors; ++u) {
      truth[u][0] = spread * (4 * std::cos(u % 3 * 2.094) + random.normal());
      truth[u][1] = spread * (4 * std::sin(u % 3 * 2.094) + random.normal());
      truth[u][2] = 0.5 * random.normal();
      parities.add(u % 2 == 0 ? "even" : "odd");
    }
    std::vector<Link> links;
    for (NodeId u = 0; u < authors; ++u) {
      for (NodeId v = 0; v < u; ++v) {
        if (random.chance(latent::logistic(truth.log_odds(u, v, {1, u % 2 == v % 2 ? 1.0 : 0})))) {
          links.push_back({u, v});
        }
      }
    }
    data = network_of(authors, links);
    data.attributes.columns.push_back({"parity", std::move(parities).build()});
  }

  latent::Parameters truth;
  Dataset data;
};

}  // namespace tiecast::test
