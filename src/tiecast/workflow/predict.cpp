#include "tiecast/workflow/predict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "tiecast/base/error.hpp"
#include "tiecast/base/parallel.hpp"
#include "tiecast/base/prefetch.hpp"
#include "tiecast/base/stopwatch.hpp"
#include "tiecast/base/text.hpp"

#include "tiecast/expertise/newcomers.hpp"
#include "tiecast/graph/careers.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/workflow/common_coauthors.hpp"

namespace tiecast {
namespace {

std::size_t distinct_rows(std::span<const Pair> pairs) {
  std::vector<NodeId> rows;
  for (const Pair pair : pairs) rows.push_back(std::min(pair.u, pair.v));
  std::ranges::sort(rows);
  return std::unique(rows.begin(), rows.end()) - rows.begin();
}

void append(const Ranking::List& list, Ranking::List& all) {
  std::ranges::copy(list.predictions, std::back_inserter(all.predictions));
  std::ranges::copy(list.reasons, std::back_inserter(all.reasons));
}

}  // namespace

void PredictOptions::check() const {
  if (top && per_author)
    throw UsageError(message("give {} or {}, not both.", option("top"), option("per-author")));
  if (!pairs.empty() && (top || per_author || !authors.empty() || !filters.empty())) {
    throw UsageError(
        message("{} scores exactly the listed pairs, so it takes no {}, {}, {} or filter.",
                option("pairs"), option("top"), option("per-author"), option("author")));
  }
  if (fading && !pairs.empty())
    throw UsageError(message("give {} or {}, not both.", option("fading"), option("pairs")));
  if (fading && !method.empty() && MethodSpec::parse(method).name != "auto") {
    throw UsageError(message("{} needs chances, which only auto gives.", option("fading")));
  }
  if (!method.empty()) make_method(method, pairs.empty() ? links : Links::all);
}

Forecast::Forecast(Dataset data, const PredictOptions& options, const InputOptions& input,
                   const Context& context)
    : Forecast({std::move(data), {options.method, options.horizon}, context}, options, input,
               context) {}

Forecast::Forecast(const FittedModel& model, PredictOptions options, const InputOptions& input,
                   const Context& context)
    : fitted_(model), options_(std::move(options)), context_(context) {
  options_.method = model.method();
  options_.horizon = model.horizon();
  context_.seed = model.seed();
  // Many lists touch most of the file, and damage should show before the first is written.
  constexpr std::size_t kFewAuthors = 100;
  if (options_.authors.empty() || options_.authors.size() > kFewAuthors) model.verify(context);
  data_ = model.data();
  const Task task = pose_question(model, input);
  const FittedModel::Fit fitted = model.model(task, context_);
  model_ = exact_model_ = fitted.model;
  fit_seconds_ = fitted.seconds;
  const Stopwatch indexing;
  if (std::unique_ptr<Model> quicker = model_->shortcut(task, context_)) {
    model_ = std::move(quicker);
    fit_seconds_ += indexing.seconds();
  }
  if (model_->gives_chances()) add_columns(columns_, Column::real, {"chance", "base_rate"});
  careers_ = careers_of(data_);
  if (careers_.dated)
    add_columns(columns_, Column::count, {"source_last_year", "target_last_year"});
  if (!careers_.institutions.empty())
    add_columns(columns_, Column::text, {"source_institution", "target_institution"});
  if (!data_.people.ids.empty()) add_columns(columns_, Column::text, {"source_id", "target_id"});
  if (model_->gives_reasons()) columns_.emplace_back("reasons", Column::text);
  columns_.emplace_back("common_coauthors", Column::text);
  if (!data_.large_teams.empty()) {
    large_teams_of_ = transpose(data_.large_teams, data_.author_count());
    columns_.emplace_back("remark", Column::text);
  }
}

Task Forecast::pose_question(const FittedModel& model, const InputOptions& input) {
  options_.check();
  if (options_.fading) options_.links = Links::repeat;
  selection_.links = options_.pairs.empty() ? options_.links : Links::all;
  for (const Filter& filter : options_.filters) filter(model, selection_);

  std::unordered_set<NodeId> named;
  for (const std::string& name : options_.authors) {
    const NodeId author = model.author(name, input.exact_lookup);
    if (named.insert(author).second) sources_.push_back(author);
  }
  if (!options_.pairs.empty()) {
    pairs_ =
        read_pairs(options_.pairs, model.authors(input.exact_lookup), false, input, context_).pairs;
  }

  if (options_.per_author && sources_.empty()) {
    for (NodeId u = 0; u < data_.author_count(); ++u) {
      if (selection_.active.empty() || selection_.active[u]) sources_.push_back(u);
    }
  }
  Task task{.links = selection_.links,
            .head_only = options_.pairs.empty(),
            .horizon = options_.horizon,
            .fading = options_.fading};
  if (!options_.pairs.empty()) task.rows = distinct_rows(pairs_);
  if (!sources_.empty()) task.rows = sources_.size();
  if (selection_.restricts()) task.filters = std::make_shared<Selection>(selection_);
  return task;
}

std::size_t Forecast::list_length() const {
  return options_.per_author.value_or(
      options_.top.value_or(sources_.empty() ? kDefaultTop : kDefaultPerAuthor));
}

double Forecast::run(Sink sink) const {
  if (!sources_.empty()) return run_own_lists(sink);
  const Stopwatch clock;
  Part part = rank_shard({});
  if (ranks_overall()) add_text(part);
  const double seconds = clock.seconds();
  emit(part, sink);
  return seconds;
}

double Forecast::run_own_lists(Sink sink) const {
  // Enough for the threads to share the text, and little to hold.
  constexpr std::size_t kRowsAtOnce = 8192;
  const Stopwatch clock;
  double writing = 0;
  Part part;
  auto source = sources_.begin();
  own_lists(sources_, list_length(), [&](const Ranking::List& list) {
    note_if_empty(*source++, list.predictions.empty());
    append(list, part);
    if (part.predictions.size() < kRowsAtOnce && source != sources_.end()) return;
    const Stopwatch pause;
    add_text(part);
    emit(std::exchange(part, {}), sink);
    writing += pause.seconds();
  });
  return clock.seconds() - writing;
}

std::size_t Forecast::shard_count(std::size_t least) const {
  constexpr std::size_t kRowsPerShard = 200'000;
  const std::size_t items =
      ranks_overall() ? data_.author_count() : sources_.size() + pairs_.size();
  const std::size_t rows = sources_.size() * list_length() + pairs_.size();
  return std::max<std::size_t>(1, std::min(items, std::max(least, rows / kRowsPerShard)));
}

Forecast::Part Forecast::rank_shard(Shard shard) const {
  Part part;
  if (ranks_overall()) {
    // The text waits until the shards are merged, since most of these pairs will drop out.
    part.predictions =
        Ranking(*model_, data_, selection_, context_).top_pairs(list_length(), shard);
    return part;
  }
  own_lists(shard.of(sources_), list_length(), [&](const auto& list) { append(list, part); });
  if (const std::span<const Pair> pairs = shard.of(pairs_); !pairs.empty()) {
    const std::vector<double> scores = score_pairs(*model_, pairs, context_);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      part.predictions.push_back({pairs[i].u, pairs[i].v, scores[i] == kUnscored ? 0 : scores[i]});
    }
  }
  add_text(part);
  return part;
}

void Forecast::run_shards(std::size_t count, FunctionRef<Part(Shard)> ranked, Sink sink) const {
  const Ranking ranking(*model_, data_, selection_, context_);
  Part best;
  Progress progress(context_, "Ranking", count);
  for (Shard shard{0, count}; shard.index < count; ++shard.index) {
    const Part part = ranked(shard);
    if (ranks_overall()) {
      append(part, best);
      best.predictions = ranking.best_of(best.predictions, list_length());
    } else {
      auto row = part.predictions.begin();
      for (const NodeId source : shard.of(sources_)) {
        const auto first = row;
        while (row != part.predictions.end() && row->source == source) ++row;
        note_if_empty(source, row == first);
      }
      emit(part, sink);
    }
    progress.advance();
  }
  if (!ranks_overall()) return;
  add_text(best);
  emit(best, sink);
}

void Forecast::own_lists(std::span<const NodeId> authors, std::size_t count,
                         FunctionRef<void(const Ranking::List&)> sink) const {
  if (authors.empty()) return;
  std::unique_ptr<Model> widened;
  if (std::ranges::any_of(authors, [&](NodeId u) { return is_newcomer(u); })) {
    widened = with_newcomers(*model_, fitted_.library(context_, options_.encoder),
                             fitted_.roster(context_), selection_.restricts());
  }
  Ranking(widened ? *widened : *model_, data_, selection_, context_)
      .own_lists(authors, count, sink);
}

bool Forecast::is_newcomer(NodeId author) const {
  // The other methods keep to their definitions, which need a link.
  return data_.graph.degree(author) == 0 && data_.corpus && model_->gives_reasons() &&
         selection_.links != Links::repeat;
}

void Forecast::add_text(Part& part) const {
  // An author's own list comes with its reasons.
  if (model_->gives_reasons() && sources_.empty()) {
    part.reasons = reasons_for(*model_, part.predictions, context_);
  }
  part.common_coauthors = common_coauthors(data_, part.predictions, context_);
}

void Forecast::emit(const Part& part, Sink sink) const {
  if (ranks_overall() && part.predictions.empty()) {
    context_.note("No pair of the kind asked for has any evidence.");
  }
  // Each name is a cache miss, which the one thread that writes should not wait for.
  std::vector<std::string> targets(part.predictions.size());
  parallel_for(context_, targets.size(), 256, [&](auto begin, auto end, auto) {
    std::vector<NodeId> ids;
    for (std::size_t i = begin; i < end; ++i) ids.push_back(part.predictions[i].target);
    prefetch_lists(data_.names, ids);
    for (std::size_t i = begin; i < end; ++i) targets[i] = data_.names[ids[i - begin]];
  });
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < part.predictions.size(); ++i) {
    context_.check_cancelled();
    const auto& [source, target, score] = part.predictions[i];
    cells.clear();
    cells.emplace_back(std::string(data_.names[source]));
    cells.emplace_back(std::move(targets[i]));
    cells.emplace_back(score);
    if (model_->gives_chances()) add_chance(part.predictions[i], cells);
    add_people(part.predictions[i], cells);
    if (model_->gives_reasons()) cells.emplace_back(part.reasons[i]);
    cells.emplace_back(part.common_coauthors[i]);
    if (!large_teams_of_.empty()) cells.emplace_back(remark_on(part.predictions[i]));
    sink(part.predictions[i], cells);
  }
}

void Forecast::add_people(const Prediction& pair, std::vector<Cell>& cells) const {
  const auto add = [&](bool known, const auto& cell_of) {
    if (known) cells.insert(cells.end(), {cell_of(pair.source), cell_of(pair.target)});
  };

  add(careers_.dated, [&](NodeId u) { return year_cell(careers_.spans[u].last_year); });
  add(!careers_.institutions.empty(),
      [&](NodeId u) { return Cell(std::string(careers_.institutions[u])); });
  add(!data_.people.ids.empty(), [&](NodeId u) { return Cell(listed_items(data_.people.ids, u)); });
}

void Forecast::add_chance(const Prediction& pair, std::vector<Cell>& cells) const {
  // A newcomer's score only orders their list.
  const double score = is_newcomer(pair.source) ? 0 : pair.score;
  for (const double chance : {options_.fading ? 1 - score : score,
                              model_->base_rate(data_.graph.linked(pair.source, pair.target))}) {
    cells.push_back(chance > 0 ? Cell(*parse_number(fmt::format("{:.2g}", chance))) : Cell());
  }
}

std::string Forecast::remark_on(const Prediction& pair) const {
  for (const std::uint32_t team : large_teams_of_[pair.source]) {
    if (!std::ranges::binary_search(large_teams_of_[pair.target], team)) continue;
    return "both were on a paper with " + counted(data_.large_teams[team].size(), "author");
  }
  return {};
}

void Forecast::note_if_empty(NodeId source, bool empty) const {
  if (options_.authors.empty() || !empty) return;
  std::string_view cause = "nobody of the kind asked for has any evidence";
  if (is_newcomer(source)) {
    cause =
        "they have no co-author in this input, and nobody who may be listed shares their topics or "
        "institution";
  } else if (data_.graph.degree(source) == 0) {
    cause = "they have no co-author in this input";
  }
  context_.note(fmt::format("{} gets no suggestion: {}.", data_.names[source], cause));
}

}  // namespace tiecast
