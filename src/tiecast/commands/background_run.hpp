#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <utility>

#include "tiecast/commands/declarations.hpp"
#include "tiecast/commands/runner.hpp"

namespace tiecast {

/// A command on a thread of its own, for a caller such as R that the library may never call back.
/// The caller polls, and so stays free to see Ctrl-C.
class BackgroundRun final : Frontend, TableSink {
 public:
  /// Starts at once. Faults of the call show in poll().
  BackgroundRun(std::string name, Arguments arguments, Attachments attached, Speller spell);
  ~BackgroundRun() override { cancel(); }

  /// Returns when the work ends, or after `patience`. It gives "done", the "notes" since the last
  /// poll, and the "task" with its "share". At the end it adds the "summary", or else an "error"
  /// with its "kind": "usage", "input", "fit" or "other".
  Json poll(std::chrono::milliseconds patience);
  /// Stops any work, and waits for it.
  void cancel();
  /// Once the work is done.
  std::vector<std::pair<std::string, Table>> take_tables() { return std::exchange(tables_, {}); }
  /// Once the command is done, starts drawing its figures into the table "figures".
  void draw();

 private:
  [[nodiscard]] Reader reader() const override { return kProgram; }
  TableSink& show(const std::string& /*heading*/) override { return *this; }
  void start(std::string_view name, const Columns& columns) override;
  void row(std::span<const Cell> cells) override;
  void launch(std::function<void()> work);

  Speller spell_;
  Context context_;
  std::atomic<bool> stop_{false};
  Result result_;
  std::vector<std::pair<std::string, Table>> tables_;
  std::future<void> work_;

  std::mutex mutex_;
  std::vector<std::string> notes_;
  std::string task_;
  double share_ = 1;
};

}  // namespace tiecast
