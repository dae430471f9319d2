#include "tiecast/methods/view_method.hpp"

#include "tiecast/store/model_reader.hpp"
#include "tiecast/store/model_writer.hpp"

namespace tiecast {

std::unique_ptr<Model> ViewMethod::fit(const Dataset& training, const Task& task,
                                       const Context& context) const {
  return fit_(viewed(training, context), task, context);
}

ViewedNetwork ViewMethod::viewed(const Dataset& training, const Context& context) const {
  return {project(training, view_, context), training.author_count(), training.graph};
}

void ViewMethod::save(const Dataset& training, int /*horizon*/, const ModelWriter& file,
                      const Context& context) const {
  const Graph view = project(training, view_, context);
  // Options that this network cannot take, such as a Katz sum that diverges, must fail now.
  fit_({view, training.author_count(), training.graph}, {}, context.silent());
  file.field("view", view);
}

std::unique_ptr<Model> ViewMethod::load(const Dataset& training, const Task& task,
                                        const ModelReader& file, const Context& context) const {
  auto view = file.get<Graph>("view");
  file.require(view.node_count() >= training.author_count(), "view");
  return fit_({std::move(view), training.author_count(), training.graph}, task, context);
}

}  // namespace tiecast
