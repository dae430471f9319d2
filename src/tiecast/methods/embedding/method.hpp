#pragma once

#include "tiecast/learn/matrix.hpp"
#include "tiecast/methods/embedding/vector_model.hpp"
#include "tiecast/methods/options.hpp"

namespace tiecast::embedding {

/// What is too high a learning rate depends on the data, so it is left to training to find out.
inline constexpr double kHighestRate = 1e30;

/// A method that gives each author a vector. Its model is a VectorModel.
class EmbeddingMethod : public Method {
 public:
  /// One row per author; zero for an author without a link.
  [[nodiscard]] virtual learn::Matrix embed(const Dataset& data, const Context& context) const = 0;

  [[nodiscard]] std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                           const Context& context) const override;
  void save(const Dataset& training, int horizon, const ModelWriter& file,
            const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Model> load(const Dataset& training, const Task& task,
                                            const ModelReader& file,
                                            const Context& context) const override;
  [[nodiscard]] bool needs_papers() const override { return view_.needs_papers(); }

 protected:
  /// Reads the options of with_author_view() and index_option().
  EmbeddingMethod(std::string name, const MethodOptions& options);

  /// The method's view of the data. Throws FitError if there is too little to learn from.
  [[nodiscard]] Graph training_graph(const Dataset& data, const Context& context) const;

  [[nodiscard]] virtual VectorModel::Arrays fit_arrays(const Dataset& training,
                                                       const Context& context) const = 0;

 private:
  std::string name_;
  ViewOptions view_;
  bool may_index_;
};

}  // namespace tiecast::embedding
