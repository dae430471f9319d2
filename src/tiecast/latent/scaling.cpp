// Brandes and Pich's pivot MDS: classical scaling of the paths from a few authors to all.
#include "tiecast/latent/scaling.hpp"

#include <algorithm>

#include "tiecast/graph/statistics/paths.hpp"
#include "tiecast/latent/likelihood.hpp"

namespace tiecast::latent {
namespace {

constexpr std::size_t kPivots = 48;

/// By member, then by pivot: the squared length of the shortest path, centred both ways.
std::vector<float> centred_squares(const Graph& graph, std::span<const NodeId> members,
                                   Random& random) {
  std::vector<float> squares(members.size() * kPivots);
  std::vector<NodeId> queue;
  std::vector<float> steps;
  for (std::size_t pivot = 0; pivot < kPivots; ++pivot) {
    queue.assign(1, members[random.below(members.size())]);
    steps.assign(graph.node_count(), -1);
    steps[queue[0]] = 0;
    double mean = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const float here = steps[queue[next]];
      mean += here * here / members.size();
      for (const NodeId v : graph.neighbors(queue[next])) {
        if (steps[v] >= 0) continue;
        steps[v] = here + 1;
        queue.push_back(v);
      }
    }
    for (std::size_t i = 0; i < members.size(); ++i)
      squares[i * kPivots + pivot] = std::pow(steps[members[i]], 2) - mean;
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::span row(&squares[i * kPivots], kPivots);
    const float mean = std::reduce(row.begin(), row.end()) / kPivots;
    for (float& value : row) value -= mean;
  }
  return squares;
}

void place_members(Parameters& at, std::span<const NodeId> members,
                   std::span<const float> squares) {
  ergm::Matrix products(kPivots);
  Vector row(kPivots);
  for (std::size_t i = 0; i < members.size(); ++i) {
    std::copy_n(&squares[i * kPivots], kPivots, row.begin());
    products.add_outer(row.data(), 1);
  }
  const ergm::Spectrum spectrum(products);
  for (std::size_t k = 0; k < at.dimensions; ++k) {
    const Vector& axis = spectrum.axes()[kPivots - 1 - k];
    // A component's variance is that of the coordinate, squared.
    const double scale = std::pow(std::max(ergm::dot(axis, products * axis), 1e-9), -0.25);
    for (std::size_t i = 0; i < members.size(); ++i) {
      at[members[i]][k] =
          scale * std::inner_product(axis.begin(), axis.end(), &squares[i * kPivots], 0.0);
    }
  }
}

void match_link_count(const Specification& model, Parameters& at, Random& random) {
  Likelihood of_no_links({}, model.covariates);
  Parameters gradient;
  for (int round = 0; round < 5; ++round) {
    of_no_links.use(nearby_pairs(model, at, random));
    of_no_links.evaluate(at, gradient, false);
    at.coefficients[0] +=
        std::clamp(std::log(model.graph.link_count() / -gradient.coefficients[0]), -3.0, 1.0);
  }
}

}  // namespace

Parameters scale_by_paths(const Specification& model, Random random) {
  // That of sparse networks that are drawn from the model, in two dimensions.
  constexpr double kLinkLength = 2;
  Parameters at(model.graph.node_count(), model.dimensions, model.covariates.count);
  const IdLists components = connected_components(model.graph);
  const std::span<const NodeId> members = components[0];
  place_members(at, members, centred_squares(model.graph, members, random));
  double length = 0;
  double links = 0;
  double squares = 0;
  for (const NodeId u : members) {
    for (const NodeId v : model.graph.neighbors(u)) length += at.distance(u, v);
    links += model.graph.degree(u);
    squares += std::inner_product(at[u], at[u] + at.dimensions, at[u], 0.0);
  }
  const double zoom = kLinkLength * links / length;
  const double spread = zoom * std::sqrt(squares / members.size());
  for (std::size_t c = 0; c < components.size(); ++c) {
    for (std::size_t k = 0; k < at.dimensions; ++k) {
      const double centre = c == 0 ? 0 : spread * random.normal();
      for (const NodeId u : components[c])
        at[u][k] = centre + zoom * at[u][k] + random.normal() / 2;
    }
  }
  match_link_count(model, at, random);
  return at;
}

}  // namespace tiecast::latent
