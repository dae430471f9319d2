#include "tiecast/workflow/fitted_model.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <mutex>
#include <numeric>

#include "tiecast/base/stopwatch.hpp"
#include "tiecast/graph/careers.hpp"
#include "tiecast/methods/table.hpp"
#include "tiecast/store/model_reader.hpp"

namespace tiecast {

namespace {

// Authors are numbered by the length and then the bytes of their names, so an exact name is found
// without reading them all.
NodeId exactly_named(const Strings& names, std::string_view name) {
  NodeId low = 0;
  for (NodeId high = names.size(); low < high;) {
    const NodeId middle = std::midpoint(low, high);
    if (std::pair(names[middle].size(), names[middle]) < std::pair(name.size(), name)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < names.size() && names[low] == name ? low : kNoNode;
}

}  // namespace

struct FittedModel::State {
  struct Kept {
    Task task;
    std::shared_ptr<const Model> model;
    std::vector<Message> notes;
  };

  /// Waits for another thread's fit, but not past a request to stop.
  std::unique_lock<std::timed_mutex> turn(const Context& context) {
    std::unique_lock lock(fitting, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(50))) context.check_cancelled();
    return lock;
  }

  std::string method;
  int horizon = 0;
  std::uint64_t seed = 0;
  std::optional<SavedModel> file;
  Dataset data;

  std::timed_mutex fitting;
  /// The latest first.
  std::deque<Kept> models;
  bool verified = false;
  std::optional<PaperIndex> paper_index;
  std::optional<Roster> roster;
  /// Loose and exact.
  std::array<std::optional<AuthorIndex>, 2> indexes;
  std::array<std::once_flag, 2> indexed;
};

FittedModel::FittedModel(Dataset data, const FitOptions& options, const Context& context)
    : state_(std::make_shared<State>()) {
  state_->method = chosen_method(options, context);
  state_->horizon = options.horizon;
  state_->seed = context.seed;
  state_->data = std::move(data);
  // Or each question would read all papers for them.
  state_->data.people.careers = careers_of(state_->data);
}

FittedModel::FittedModel(SavedModel file) : state_(std::make_shared<State>()) {
  state_->method = file.method();
  state_->horizon = file.horizon();
  state_->seed = file.seed();
  state_->file = std::move(file);
}

const std::string& FittedModel::method() const {
  return state_->method;
}

int FittedModel::horizon() const {
  return state_->horizon;
}

std::uint64_t FittedModel::seed() const {
  return state_->seed;
}

const SavedModel* FittedModel::file() const {
  return state_->file ? &*state_->file : nullptr;
}

Dataset FittedModel::data() const {
  return state_->file ? state_->file->data() : state_->data;
}

const AuthorIndex& FittedModel::authors(bool exact) const {
  std::optional<AuthorIndex>& index = state_->indexes[exact ? 1 : 0];
  std::call_once(state_->indexed[exact ? 1 : 0], [&] { index.emplace(data(), exact); });
  return *index;
}

NodeId FittedModel::author(std::string_view name, bool exact) const {
  const NodeId found = exactly_named(data().names, name);
  return found != kNoNode ? found : authors(exact).require(name);
}

Library FittedModel::library(const Context& context, const Encoder& encoder) const {
  Library library{data(), {}};
  {
    const auto lock = state_->turn(context);
    std::optional<PaperIndex>& index = state_->paper_index;
    if (!index && state_->file) index = PaperIndex::load(state_->file->part("text"));
    if (!index) index = PaperIndex::build(library.data, context);
    library.index = *index;
  }
  if (!encoder) return library;
  std::vector<std::string> texts(library.data.corpus->paper_count());
  for (PaperId paper = 0; paper < texts.size(); ++paper)
    texts[paper] = text_of_paper(*library.data.corpus, paper);
  library.vectors = encoder(texts, true);
  return library;
}

Roster FittedModel::roster(const Context& context) const {
  const auto lock = state_->turn(context);
  std::optional<Roster>& roster = state_->roster;
  if (!roster && state_->file) roster = Roster::load(state_->file->part("roster"));
  if (!roster) roster = Roster::build(data());
  return *roster;
}

void FittedModel::verify(const Context& context) const {
  if (!state_->file) return;
  state_->file->verify(context);
  const auto lock = state_->turn(context);
  if (std::exchange(state_->verified, true)) return;
  // What was loaded before still checks each read.
  if (state_->file->current()) state_->models.clear();
  if (PaperIndex::load(state_->file->part("text"))) state_->paper_index.reset();
}

FittedModel::Fit FittedModel::model(Task task, const Context& context) const {
  task.horizon = state_->horizon;
  const auto lock = state_->turn(context);
  for (const State::Kept& kept : state_->models) {
    if (kept.task != task && !kept.model->serves(task)) continue;
    for (const Message& note : kept.notes) context.note(note);
    return {kept.model};
  }
  State::Kept kept{task};
  Context noting = context;
  noting.seed = state_->seed;
  noting.on_note = [&](const Message& note) {
    context.note(note);
    kept.notes.push_back(note);
  };
  const Stopwatch clock;
  kept.model = state_->file ? state_->file->model(task, noting)
                            : make_method(method(), task.links)->fit(state_->data, task, noting);
  // Room for each kind of links, and for lists and pairs of one of them.
  constexpr std::size_t kMostKept = 4;
  if (state_->models.size() == kMostKept) state_->models.pop_back();
  state_->models.push_front(kept);
  return {kept.model, state_->file && state_->file->current() ? 0 : clock.seconds()};
}

}  // namespace tiecast
