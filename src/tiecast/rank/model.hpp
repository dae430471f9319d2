#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/head.hpp"
#include "tiecast/graph/graph.hpp"

namespace tiecast {

/// The score of a pair without any evidence. It ties at the bottom.
inline constexpr double kUnscored = -std::numeric_limits<double>::infinity();

/// Rounds to the nearest at `bits` significant bits, so that sums taken in another order tie.
inline double round_to_bits(double score, int bits) {
  const auto raw = std::bit_cast<std::uint64_t>(score);
  const int dropped = std::numeric_limits<double>::digits - bits;
  // A carry out of the fraction raises the exponent.
  const std::uint64_t half_to_even = (std::uint64_t{1} << (dropped - 1)) - 1 + (raw >> dropped & 1);
  return std::bit_cast<double>((raw + half_to_even) >> dropped << dropped);
}

/// One author's finite scores, valid during the call that receives them. Targets are distinct
/// authors in any order. They may include the source and its co-authors: exclusion is the
/// consumer's job. Anyone absent is unscored.
struct Row {
  NodeId source;
  std::span<const NodeId> targets;
  /// Pair scores. Where a method approximates, the row of the lower id is the one that counts.
  std::span<const double> scores;
  /// What ranks the source's own list: the same as `scores`, unless the method is directed.
  std::span<const double> own;
  /// Below Model::settings().
  std::size_t setting = 0;
};

/// What the consumer will not look at. A scorer may use this to do less, and is free to ignore it.
struct RowRequest {
  /// Only pair scores of targets above the source are read.
  bool upper_only = false;
  /// Pair scores below this are not read.
  double floor = kUnscored;
  /// If not 0, only the own scores of this many best targets that are neither the source nor
  /// linked to it are read, with their ties and all that outranks them.
  std::size_t best = 0;
  /// Only targets linked to the source are read.
  bool linked_only = false;
  /// Only the others are.
  bool unlinked_only = false;
};

using RowSink = FunctionRef<void(const Row&)>;

/// One per thread; owns its scratch memory.
class Scorer {
 public:
  virtual ~Scorer() = default;

  /// Hands over one row per source and setting, each setting's in order. There are at most
  /// Model::block_size() sources, and no row depends on which others came with it.
  virtual void score_rows(std::span<const NodeId> sources, const RowRequest& request,
                          RowSink sink) = 0;

  /// Scores sorted pairs with u < v, as their rows would, for one setting after another. The
  /// default reads them from rows.
  virtual void score_pairs(std::span<const Pair> pairs, std::span<double> scores);

  /// What drove the source's score for each target, in words. Only if Model::gives_reasons().
  virtual std::vector<std::string> reasons(NodeId /*source*/, std::span<const NodeId> targets) {
    return std::vector<std::string>(targets.size());
  }
};

struct Task;

/// Fitted, immutable and shared between threads. It keeps no reference to its training data.
class Model {
 public:
  virtual ~Model() = default;

  /// The scorer refers to the model and the context, which must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Scorer> scorer(const Context& context) const = 0;

  /// Whether a fit for this task would give the same model, although it was fitted for another.
  [[nodiscard]] virtual bool serves(const Task& /*task*/) const { return false; }

  /// How many rows a scorer likes to fill at once.
  [[nodiscard]] virtual std::size_t block_size() const { return 32; }

  /// How many methods it stands for. Only Method::fit_together() makes it more than one.
  [[nodiscard]] virtual std::size_t settings() const { return 1; }

  /// Per author, a bound on the pair score with anyone not linked to them, or nothing if the
  /// method has none. A search for the best new pairs skips the authors who cannot reach it.
  [[nodiscard]] virtual std::vector<double> new_link_bounds(const Context& /*context*/) const {
    return {};
  }

  /// A model with the same scores among these sorted authors, which may leave out all other
  /// targets. Null where that would save nothing. This model must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Model> among(std::span<const NodeId> /*authors*/) const {
    return nullptr;
  }

  /// A model that finds nearly the same lists much sooner, and has said so in a note. Null where
  /// there is none, or the task is small. This model must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Model> shortcut(const Task& /*task*/,
                                                        const Context& /*context*/) const {
    return nullptr;
  }

  /// Whether a score is the chance of a joint paper within the task's horizon.
  [[nodiscard]] virtual bool gives_chances() const { return false; }
  /// With chances: that of a usual pair of active authors, linked or not. 0 where it is not known.
  [[nodiscard]] virtual double base_rate(bool /*linked*/) const { return 0; }
  [[nodiscard]] virtual bool gives_reasons() const { return false; }
  /// One line on how far to trust the model, if it has tested itself.
  [[nodiscard]] virtual std::string account() const { return {}; }
};

/// Calls sink(row, worker) for each source, from worker_count(context) threads, with progress.
void for_each_row(const Model& model, std::span<const NodeId> sources, const RowRequest& request,
                  const Context& context, FunctionRef<void(const Row&, unsigned worker)> sink);

/// The scores of any pairs of different authors, in their order, for one setting after another.
/// A pair without evidence has kUnscored.
std::vector<double> score_pairs(const Model& model, std::span<const Pair> pairs,
                                const Context& context);

}  // namespace tiecast
