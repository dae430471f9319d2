#include "tiecast/graph/groups.hpp"
#include "tiecast/methods/embedding/gcn_training.hpp"
#include "tiecast/methods/embedding/method.hpp"
#include "tiecast/methods/embedding/vector_model.hpp"
#include "tiecast/methods/families.hpp"

namespace tiecast {
namespace embedding {
namespace {

class Gcn final : public EmbeddingMethod {
 public:
  explicit Gcn(const MethodOptions& given)
      : EmbeddingMethod("gcn", given), features_(given.text("features")) {
    options_.layers = given.get<std::size_t>("layers");
    options_.width = given.get<std::size_t>("width");
    options_.rate = given.get("lr");
    options_.dropout = given.get("dropout");
    options_.hide = given.get("hide");
    options_.epochs = given.maybe<std::size_t>("epochs");
  }

  [[nodiscard]] FieldSet fields() const override { return fields_for_attributes(features_); }

  [[nodiscard]] VectorModel::Arrays fit_arrays(const Dataset& training,
                                               const Context& context) const override {
    return dot_product_arrays(training.graph, embed(training, context));
  }

  [[nodiscard]] learn::Matrix embed(const Dataset& data, const Context& context) const override {
    const Graph graph = training_graph(data, context);
    return train_gcn(graph, node_features(data, features_, context), options_, context);
  }

 private:
  GcnOptions options_{};
  std::string features_;
};

}  // namespace
}  // namespace embedding

std::vector<MethodEntry> gcn_methods() {
  return {
      {"gcn", "A graph convolutional network with a dot-product decoder",
       with_author_view({
           {"layers", takes::whole(1, 8), "graph convolutions", "2"},
           {"width", takes::whole(2, 1024), "values per author in each layer", "64"},
           {"lr", takes::real(1e-6, embedding::kHighestRate), "Adam's learning rate", "0.01"},
           {"dropout", takes::real(0, 0.95), "share of hidden values dropped in each epoch", "0"},
           {"hide", takes::real(0, 0.95), "share of links that carry no messages in each epoch",
            "0.3"},
           {"epochs", takes::whole(1, 1e6, {"auto"}),
            "a number, or auto to stop early on held-out links", "auto"},
           {"features", takes::text(),
            message("columns of {}: all, none, or names joined by +", option("nodes")), "all"},
           index_option(),
       }),
       [](const MethodOptions& options) { return std::make_unique<embedding::Gcn>(options); }}};
}

}  // namespace tiecast
