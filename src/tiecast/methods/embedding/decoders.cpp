// Links that the walks have crossed are far easier to recognise than future ones, so a decoder
// trained on them learns the wrong scale. The pair decoder learns from links that were held out
// from the walks instead. Its features do not change when the vectors are rotated, so it then
// carries over to vectors trained afresh on all links.
#include "tiecast/methods/embedding/decoders.hpp"

#include <cmath>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/learn/network.hpp"
#include "tiecast/learn/perceptron.hpp"
#include "tiecast/learn/products.hpp"
#include "tiecast/methods/embedding/convolution.hpp"
#include "tiecast/methods/embedding/examples.hpp"
#include "tiecast/methods/embedding/link_loss.hpp"
#include "tiecast/methods/embedding/vector_model.hpp"

namespace tiecast::embedding {
namespace {

std::vector<float> row_lengths(const learn::Matrix& matrix) {
  std::vector<float> lengths(matrix.rows());
  for (std::uint32_t i = 0; i < matrix.rows(); ++i) {
    learn::dot_products(matrix, {&i, 1}, {&i, 1}, &lengths[i]);
    lengths[i] = std::sqrt(lengths[i]);
  }
  return lengths;
}

learn::Matrix with_unit_rows(learn::Matrix matrix) {
  const std::vector<float> lengths = row_lengths(matrix);
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    if (lengths[i] == 0) continue;
    for (float& value : matrix.row(i)) value /= lengths[i];
  }
  return matrix;
}

// The spaces give the cosine of two nodes, and of their surroundings two steps out. The traits are
// a node's degree and how well its neighbours' vectors agree, both brought to about [-1, 1].
NodeVectors describe_nodes(const Graph& graph, learn::Matrix vectors, const Context& context) {
  learn::SparseMatrix adjacency;
  normalize_adjacency(graph, 0, 0, adjacency, context);
  learn::Matrix own = with_unit_rows(std::move(vectors));
  learn::Matrix near;
  learn::Matrix wide;
  learn::multiply(adjacency, own, near, context);
  learn::multiply(adjacency, near, wide, context);

  std::vector<float> agreement = row_lengths(near);
  std::vector<float> degree(graph.node_count());
  for (NodeId u = 0; u < graph.node_count(); ++u) {
    agreement[u] = 3 * (agreement[u] - 0.8F);
    degree[u] = std::log1p(static_cast<float>(graph.degree(u))) / 2 - 1;
  }
  NodeVectors nodes{.traits = {std::move(degree), std::move(agreement)}};
  nodes.spaces.push_back(std::move(own));
  nodes.spaces.push_back(with_unit_rows(std::move(wide)));
  return nodes;
}

// A small graph is split several times, to give the decoder enough examples.
std::vector<HeldOut> decoder_splits(const Graph& graph, std::uint64_t seed) {
  constexpr std::size_t kEnoughLinks = 100;
  constexpr std::size_t kMostSplits = 10;
  std::vector<HeldOut> splits;
  for (std::size_t links = 0; links < kEnoughLinks && splits.size() < kMostSplits;) {
    splits.push_back(hold_out(graph, mix(seed, splits.size())));
    links += splits.back().links.size();
  }
  if (splits.front().links.empty()) {
    throw FitError(
        "the network is too sparse to train deepwalk's decoder on: every link is some author's "
        "only one, so none can be held out. Use deepwalk:decoder=dot.");
  }
  return splits;
}

learn::Perceptron train_on_held_out(const Graph& graph,
                                    FunctionRef<learn::Matrix(const Graph&)> embed,
                                    const Context& context) {
  learn::Matrix links;
  learn::Matrix non_links;
  for (const HeldOut& split : decoder_splits(graph, context.seed)) {
    const NodeVectors nodes = describe_nodes(split.rest, embed(split.rest), context);
    nodes.append_features(split.links, links);
    nodes.append_features(split.non_links, non_links);
  }
  return learn::train_perceptron(links, non_links, context);
}

}  // namespace

VectorModel::Arrays fit_dot_decoder(const Graph& graph, const learn::Matrix& vectors,
                                    const Context& context) {
  constexpr std::size_t kWidth = 64;
  constexpr std::size_t kEpochs = 100;
  constexpr double kRate = 0.01;
  learn::Network network({vectors.columns(), kWidth, kWidth}, learn::Network::Input::given,
                         context.seed);
  learn::Adam adam(network.parameters());
  const LinkLoss loss(graph);
  learn::Matrix gradient;
  Progress progress(context, "Training the decoder", kEpochs);
  for (std::size_t epoch = 0; epoch < kEpochs; ++epoch) {
    loss.evaluate(network.forward(vectors, {}, context), mix(context.seed, epoch), gradient,
                  context);
    network.backward(vectors, {}, gradient, context);
    adam.step(kRate, context);
    progress.advance();
  }
  return dot_product_arrays(graph, network.forward(vectors, {}, context));
}

VectorModel::Arrays fit_pair_decoder(const Graph& graph,
                                     FunctionRef<learn::Matrix(const Graph&)> embed,
                                     const Context& context) {
  learn::Perceptron decoder = train_on_held_out(graph, embed, context);
  return {graph.unweighted(), describe_nodes(graph, embed(graph), context), std::move(decoder)};
}

}  // namespace tiecast::embedding
