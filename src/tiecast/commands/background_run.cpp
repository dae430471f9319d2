#include "tiecast/commands/background_run.hpp"

#include <csignal>
#include <nlohmann/json.hpp>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast {

BackgroundRun::BackgroundRun(std::string name, Arguments arguments, Attachments attached,
                             Speller spell)
    : spell_(std::move(spell)) {
  context_.stop = &stop_;
  context_.on_note = [this](const Message& note) {
    const std::scoped_lock lock(mutex_);
    notes_.push_back(printable(note.spelled(spell_)));
  };
  context_.on_progress = [this](std::string_view task, double share) {
    const std::scoped_lock lock(mutex_);
    task_ = printable(task);
    share_ = share;
  };
  launch(
      [this, wanted = std::move(name), given = std::move(arguments), held = std::move(attached)] {
        result_ = run_command(find_command(wanted), given, *this, context_, held);
      });
}

void BackgroundRun::launch(std::function<void()> work) {
  stop_ = false;
  work_ = std::async(std::launch::async, [run = std::move(work)] {
    // The caller's handlers must run on its own thread. Threads that start here inherit the mask.
    sigset_t signals;
    ::sigfillset(&signals);
    ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    run();
  });
}

Json BackgroundRun::poll(std::chrono::milliseconds patience) {
  const bool done = work_.wait_for(patience) == std::future_status::ready;
  const std::scoped_lock lock(mutex_);
  Json news{
      {"done", done}, {"notes", std::exchange(notes_, {})}, {"task", task_}, {"share", share_}};
  if (!done) return news;
  try {
    work_.get();
    news["summary"] = result_.summary();
  } catch (const Error& error) {
    news["error"] = error.message().spelled(spell_);
    news["kind"] = dynamic_cast<const UsageError*>(&error)   ? "usage"
                   : dynamic_cast<const InputError*>(&error) ? "input"
                   : dynamic_cast<const FitError*>(&error)   ? "fit"
                                                             : "other";
  } catch (const std::exception& error) {
    news["error"] = error.what();
    news["kind"] = "other";
  }
  return news;
}

void BackgroundRun::cancel() {
  stop_ = true;
  if (work_.valid()) work_.wait();
  work_ = {};
}

void BackgroundRun::draw() {
  cancel();
  tables_.clear();
  launch([this] {
    const report::Report drawn = result_.report ? result_.report(context_) : report::Report();
    Columns columns;
    add_columns(columns, Column::text, {"name", "title", "caption", "svg"});
    start("figures", columns);
    for (const report::Figure* figure : figures_of(drawn)) {
      const report::Heading& heading = figure->heading;
      row(std::vector<Cell>{heading.name, heading.title, heading.caption, figure->svg});
    }
  });
}

void BackgroundRun::start(std::string_view name, const Columns& columns) {
  tables_.emplace_back(name, Table{columns, {}});
}

void BackgroundRun::row(std::span<const Cell> cells) {
  tables_.back().second.rows.emplace_back(cells.begin(), cells.end());
}

}  // namespace tiecast
