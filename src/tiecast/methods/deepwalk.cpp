#include <algorithm>

#include "tiecast/learn/skip_gram.hpp"
#include "tiecast/methods/embedding/decoders.hpp"
#include "tiecast/methods/embedding/examples.hpp"
#include "tiecast/methods/embedding/method.hpp"
#include "tiecast/methods/embedding/walks.hpp"
#include "tiecast/methods/families.hpp"

namespace tiecast {
namespace embedding {
namespace {

class DeepWalk final : public EmbeddingMethod {
 public:
  explicit DeepWalk(const MethodOptions& given)
      : EmbeddingMethod("deepwalk", given),
        walks_(given.get<std::size_t>("walks")),
        length_(given.get<std::size_t>("length")),
        bias_{given.get("p"), given.get("q")},
        skip_gram_{given.get<std::size_t>("dim"), given.get<std::size_t>("window"),
                   given.get<std::size_t>("epochs"), given.get<std::size_t>("negatives"),
                   given.get("lr")},
        pair_decoder_(given.text("decoder") == "pair") {}

  [[nodiscard]] VectorModel::Arrays fit_arrays(const Dataset& training,
                                               const Context& context) const override {
    const Graph graph = training_graph(training, context);
    if (!pair_decoder_) return fit_dot_decoder(graph, train(graph, context), context);
    return fit_pair_decoder(
        graph, [&](const Graph& part) { return train(part, context); }, context);
  }

  [[nodiscard]] learn::Matrix embed(const Dataset& data, const Context& context) const override {
    return train(training_graph(data, context), context);
  }

 private:
  [[nodiscard]] learn::Matrix train(const Graph& graph, const Context& context) const {
    const Walker walker(graph, bias_);
    std::vector<NodeId> starts = linked_nodes(graph);
    Random(context.seed, "starts").shuffle(starts);
    const std::size_t per_batch = learn::kBatchWords / length_ + 1;
    const std::size_t per_round = (starts.size() + per_batch - 1) / per_batch;
    const auto fill = [&](std::uint64_t batch, std::vector<NodeId>& nodes) {
      const auto rest = std::span(starts).subspan(batch % per_round * per_batch);
      walker.walk(rest.first(std::min(per_batch, rest.size())), length_,
                  Random(context.seed, "walks", batch), nodes);
    };
    return learn::train_skip_gram({graph.node_count(), length_, walks_ * per_round, fill},
                                  skip_gram_, context);
  }

  std::size_t walks_;
  std::size_t length_;
  WalkBias bias_;
  learn::SkipGramOptions skip_gram_;
  bool pair_decoder_;
};

}  // namespace
}  // namespace embedding

std::vector<MethodEntry> deepwalk_methods() {
  return {{"deepwalk", "Skip-gram vectors from random walks, scored by an MLP",
           with_author_view({
               {"walks", takes::whole(1, 100'000), "walks from each author", "10"},
               {"length", takes::whole(2, 10'000), "authors in a walk", "20"},
               {"p", takes::real(1e-6, 1e6), "node2vec: a step back counts 1/p", "1"},
               {"q", takes::real(1e-6, 1e6),
                "node2vec: a step away from the last author counts 1/q", "1"},
               {"dim", takes::whole(1, 1024), "values per author", "64"},
               {"window", takes::whole(1, 1000), "the farthest context, in steps", "5"},
               {"epochs", takes::whole(1, 10'000), "passes over the walks", "1"},
               {"negatives", takes::whole(1, 100), "noise authors per pair", "5"},
               {"lr", takes::real(1e-6, embedding::kHighestRate), "skip-gram's first learning rate",
                "0.05"},
               {"decoder", takes::one_of({"pair", "dot"}),
                "pair: an MLP on a pair's features; dot: on each author", "pair"},
               index_option(),
           }),
           [](const MethodOptions& options) {
             return std::make_unique<embedding::DeepWalk>(options);
           }}};
}

}  // namespace tiecast
