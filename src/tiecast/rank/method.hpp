#pragma once

#include <cstddef>
#include <limits>
#include <memory>

#include "tiecast/graph/dataset.hpp"
#include "tiecast/rank/links.hpp"
#include "tiecast/rank/model.hpp"

namespace tiecast {

/// The joint papers that make a collaboration strong.
inline constexpr int kStrongCollaboration = 3;

struct Selection;

/// What will be asked of a model. It holds nothing that depends on the test side.
struct Task {
  Links links = Links::fresh;
  /// About how many rows will be scored. A method may approximate where exact rows cost too much.
  std::size_t rows = std::numeric_limits<std::size_t>::max();
  /// Only the head of each row matters, as in a ranking. Metrics need the whole row.
  bool head_only = false;
  /// The years ahead that the forecast covers.
  int horizon = 3;
  /// Someone will read the model's account of how far to trust it.
  bool self_test = true;
  /// Only strong and recent collaborations count, scored by the chance that they do not go on.
  bool fading = false;
  /// Null unless filters narrow the lists, whose heads may then lie far down a row.
  std::shared_ptr<const Selection> filters = nullptr;

  bool operator==(const Task&) const = default;
};

class ModelReader;
class ModelWriter;

/// Options only.
class Method {
 public:
  virtual ~Method() = default;

  [[nodiscard]] virtual std::unique_ptr<Model> fit(const Dataset& training, const Task& task,
                                                   const Context& context) const = 0;

  /// Whether fit_together() can take both. It holds between all or none of a group.
  [[nodiscard]] virtual bool shares_work_with(const Method& /*other*/) const { return false; }

  /// One model whose settings are the methods, in their order, with the scores that fit() gives
  /// each. Null where they have to be fitted apart after all.
  [[nodiscard]] virtual std::unique_ptr<Model> fit_together(
      std::span<const Method* const> /*methods*/, const Dataset& /*training*/, const Task& /*task*/,
      const Context& /*context*/) const {
    return nullptr;
  }

  /// Fits for any question over `horizon` years, and writes what load() needs beside the training
  /// data. The defaults suit a method that has nothing to fit.
  virtual void save(const Dataset& /*training*/, int /*horizon*/, const ModelWriter& /*file*/,
                    const Context& /*context*/) const {}
  /// The model that fit() would make for this task.
  [[nodiscard]] virtual std::unique_ptr<Model> load(const Dataset& training, const Task& task,
                                                    const ModelReader& /*file*/,
                                                    const Context& context) const {
    return fit(training, task, context);
  }

  /// Goes up when what save() wrote no longer suits load(). An older model is then fitted again.
  [[nodiscard]] virtual std::uint32_t revision() const { return 1; }

  /// The fields of papers that it may read, under any of its options. Others need not be kept.
  [[nodiscard]] virtual FieldSet fields() const { return {}; }
  /// Whether it cannot work from the projected network alone.
  [[nodiscard]] virtual bool needs_papers() const { return false; }
  /// Whether it scores existing links only.
  [[nodiscard]] virtual bool repeats_only() const { return false; }
};

}  // namespace tiecast
