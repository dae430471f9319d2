#pragma once

#include "tiecast/methods/auto/chances.hpp"
#include "tiecast/rank/method.hpp"

namespace tiecast::forecaster {

/// What a reader should know about the chances of new links, or of repeats.
struct Account {
  /// Empty where there was none.
  std::string back_test;
  /// Of such pairs among recently active authors, the share that comes true. 0 if it is not known.
  double base_rate = 0;
};

struct AutoFit {
  std::shared_ptr<const Snapshot> now;
  PairModels models;
  Account fresh = {};
  Account repeated = {};
  /// A note per line.
  std::string remarks = {};

  void save(const ModelWriter& file) const;
  static AutoFit load(const Dataset& data, const ModelReader& file);
};

std::unique_ptr<Model> make_model(AutoFit fit, const Task& task);

}  // namespace tiecast::forecaster
