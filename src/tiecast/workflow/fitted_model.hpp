#pragma once

#include <memory>

#include "tiecast/expertise/query.hpp"
#include "tiecast/expertise/roster.hpp"
#include "tiecast/input/input.hpp"
#include "tiecast/workflow/fit.hpp"

namespace tiecast {

/// Data and a method, ready for any number of questions. What one question has fitted or loaded
/// serves the later ones. Copies share that, and any thread may ask.
class FittedModel {
 public:
  /// Fits when it is first asked, and only for the kind of links that is asked for.
  /// It takes the context's seed.
  FittedModel(Dataset data, const FitOptions& options, const Context& context);
  FittedModel(SavedModel file);

  [[nodiscard]] const std::string& method() const;
  [[nodiscard]] int horizon() const;
  [[nodiscard]] std::uint64_t seed() const;
  /// Null unless it was opened from one.
  [[nodiscard]] const SavedModel* file() const;

  [[nodiscard]] Dataset data() const;
  [[nodiscard]] const AuthorIndex& authors(bool exact) const;
  /// Throws InputError, with the closest names, unless the name fits one author.
  [[nodiscard]] NodeId author(std::string_view name, bool exact) const;
  /// These two need papers. Each is built once, unless the file has it. An encoder is asked anew.
  [[nodiscard]] Library library(const Context& context, const Encoder& encoder = {}) const;
  [[nodiscard]] Roster roster(const Context& context) const;
  /// Checks all of any file now, after which it is as quick as memory.
  void verify(const Context& context) const;

  struct Fit {
    std::shared_ptr<const Model> model;
    /// Spent on fitting in this call.
    double seconds = 0;
  };
  /// The task's horizon is the model's own. The notes of a fit are repeated for each question.
  [[nodiscard]] Fit model(Task task, const Context& context) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace tiecast
