#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tiecast/input/input.hpp"
#include "tiecast/rank/ranking.hpp"
#include "tiecast/table/table.hpp"
#include "tiecast/workflow/fitted_model.hpp"

namespace tiecast {

inline constexpr std::size_t kDefaultTop = 20;
inline constexpr std::size_t kDefaultPerAuthor = 10;

inline Cell year_cell(int year) {
  return year == kNoYear ? Cell() : Cell(std::int64_t{year});
}

/// Narrows who may appear in a list.
using Filter = std::function<void(const FittedModel&, Selection&)>;

/// A question. Its method and horizon count only where it brings no model.
struct PredictOptions {
  /// Empty is "auto".
  std::string method;
  /// With `authors`, either count is the length of each list.
  std::optional<std::size_t> top;
  std::optional<std::size_t> per_author;
  std::vector<std::string> authors;
  /// A table of pairs to score, linked or not.
  std::string pairs;
  Links links = Links::fresh;
  int horizon = 3;

  std::vector<Filter> filters;
  /// As in Task. It is about repeats, whatever `links` says.
  bool fading = false;
  /// For the lists of authors without a co-author.
  Encoder encoder = {};

  /// Throws UsageError, so that a wrong call fails before anything is read.
  void check() const;
};

/// One question, put to a model.
class Forecast {
 public:
  /// `input` gives the encoding of a table of pairs. For a few authors, only the parts of a model's
  /// file that they need are read.
  Forecast(const FittedModel& model, PredictOptions options, const InputOptions& input,
           const Context& context);
  /// Fits a model for this question alone.
  Forecast(Dataset data, const PredictOptions& options, const InputOptions& input,
           const Context& context);

  [[nodiscard]] const Dataset& data() const { return data_; }
  [[nodiscard]] const std::string& method() const { return options_.method; }
  /// One line on how far to trust the lists; empty unless the model tested itself.
  [[nodiscard]] std::string account() const { return model_->account(); }
  [[nodiscard]] double base_rate(bool linked) const { return model_->base_rate(linked); }
  [[nodiscard]] const PredictOptions& options() const { return options_; }
  /// Whose lists run() hands over. Empty where it ranks or scores pairs.
  [[nodiscard]] const std::vector<NodeId>& sources() const { return sources_; }
  [[nodiscard]] double fit_seconds() const { return fit_seconds_; }
  [[nodiscard]] const Columns& columns() const { return columns_; }

  using Sink = FunctionRef<void(const Prediction&, std::span<const Cell>)>;

  /// Hands over the rows in order as they are ranked. Returns the seconds spent scoring.
  double run(Sink sink) const;

  /// Consecutive rows, with their text.
  struct Part : Ranking::List {
    std::vector<std::string> common_coauthors;
  };
  /// Whether the work can be cut into shards. A limit on appearances has to see all rows.
  [[nodiscard]] bool shards() const { return selection_.at_most == 0; }
  /// `least`, or more so that each is small, or fewer so that each has work.
  [[nodiscard]] std::size_t shard_count(std::size_t least) const;
  /// For another process to do. Its forecast must be of the same question.
  [[nodiscard]] Part rank_shard(Shard shard) const;
  /// As run(), from the parts that `ranked` supplies. It is asked for each, in order.
  void run_shards(std::size_t count, FunctionRef<Part(Shard)> ranked, Sink sink) const;
  /// The lists of any authors, in their order, under the same filters.
  void own_lists(std::span<const NodeId> authors, std::size_t count,
                 FunctionRef<void(const Ranking::List&)> sink) const;

 private:
  Task pose_question(const FittedModel& model, const InputOptions& input);
  [[nodiscard]] std::size_t list_length() const;
  [[nodiscard]] bool ranks_overall() const { return sources_.empty() && options_.pairs.empty(); }
  [[nodiscard]] bool is_newcomer(NodeId author) const;
  double run_own_lists(Sink sink) const;
  void add_text(Part& part) const;
  void emit(const Part& part, Sink sink) const;
  void add_people(const Prediction& pair, std::vector<Cell>& cells) const;
  void add_chance(const Prediction& pair, std::vector<Cell>& cells) const;
  [[nodiscard]] std::string remark_on(const Prediction& pair) const;
  void note_if_empty(NodeId source, bool empty) const;

  FittedModel fitted_;
  Dataset data_;
  Careers careers_;
  PredictOptions options_;
  Context context_;
  Selection selection_;
  std::vector<NodeId> sources_;
  std::vector<Pair> pairs_;
  /// By author, their papers above the largest team. Empty where there are none.
  IdLists large_teams_of_;
  std::shared_ptr<const Model> exact_model_;
  /// The same, or its shortcut.
  std::shared_ptr<const Model> model_;
  Columns columns_{{"source", Column::author}, {"target", Column::author}, {"score", Column::real}};
  double fit_seconds_ = 0;
};

}  // namespace tiecast
