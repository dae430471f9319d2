#include "tiecast/methods/embedding/method.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "tiecast/methods/embedding/examples.hpp"
#include "tiecast/methods/embedding/vector_model.hpp"
#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast::embedding {
namespace {

void save_matrix(const learn::Matrix& matrix, const ModelWriter& file) {
  std::vector<float> values;
  values.reserve(matrix.rows() * matrix.columns());
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    values.insert(values.end(), matrix.row(i).begin(), matrix.row(i).end());
  }
  file.field("columns", std::uint64_t{matrix.columns()});
  file.field("values", values);
}

learn::Matrix load_matrix(const ModelReader& file) {
  const auto columns = file.get<std::uint64_t>("columns");
  const auto values = file.get<SharedArray<float>>("values");
  file.require(columns > 0 && values.size() % columns == 0, "values");
  learn::Matrix matrix(values.size() / columns, columns);
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    std::ranges::copy(values.slice(i * columns, (i + 1) * columns), matrix[i]);
  }
  return matrix;
}

}  // namespace

EmbeddingMethod::EmbeddingMethod(std::string name, const MethodOptions& options)
    : name_(std::move(name)), view_(options.author_view()), may_index_(options.may_index()) {}

std::unique_ptr<Model> EmbeddingMethod::fit(const Dataset& training, const Task& /*task*/,
                                            const Context& context) const {
  return std::make_unique<VectorModel>(fit_arrays(training, context), may_index_);
}

void EmbeddingMethod::save(const Dataset& training, int /*horizon*/, const ModelWriter& file,
                           const Context& context) const {
  const VectorModel::Arrays arrays = fit_arrays(training, context);
  const auto& [spaces, traits] = arrays.vectors;
  for (std::size_t i = 0; i < spaces.size(); ++i) {
    save_matrix(spaces[i], file.in("spaces").in(std::to_string(i)));
  }
  for (std::size_t i = 0; i < traits.size(); ++i) {
    file.in("traits").field(std::to_string(i), traits[i]);
  }
  if (!arrays.decoder) return;
  save_matrix(arrays.decoder->units, file.in("decoder"));
  file.field("decoder.bias", arrays.decoder->bias);
}

std::unique_ptr<Model> EmbeddingMethod::load(const Dataset& training, const Task& /*task*/,
                                             const ModelReader& file,
                                             const Context& /*context*/) const {
  VectorModel::Arrays arrays{training.graph.unweighted()};
  auto& [spaces, traits] = arrays.vectors;
  while (file.in("spaces").has(std::to_string(spaces.size()) + ".values")) {
    spaces.push_back(load_matrix(file.in("spaces").in(std::to_string(spaces.size()))));
  }
  file.require(!spaces.empty() && spaces[0].rows() == training.author_count(), "spaces");
  while (file.in("traits").has(std::to_string(traits.size()))) {
    traits.push_back(file.in("traits").get<std::vector<float>>(std::to_string(traits.size())));
  }
  if (file.has("decoder.bias")) {
    arrays.decoder = {load_matrix(file.in("decoder")), file.get<float>("decoder.bias")};
  }
  return std::make_unique<VectorModel>(std::move(arrays), may_index_);
}

Graph EmbeddingMethod::training_graph(const Dataset& data, const Context& context) const {
  Graph graph = project(data, view_, context);
  require_trainable(graph, name_);
  return graph;
}

}  // namespace tiecast::embedding
