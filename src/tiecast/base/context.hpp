#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "tiecast/base/function_ref.hpp"
#include "tiecast/base/message.hpp"

namespace tiecast {

/// What every long call needs from its caller. The library itself never prints.
struct Context {
  std::uint64_t seed = 1;
  /// 0 uses every core.
  unsigned threads = 0;
  /// Once this is true, the work throws Cancelled.
  const std::atomic<bool>* stop = nullptr;
  /// Receives sentences for the user, such as what was set aside or approximated.
  std::function<void(const Message&)> on_note;
  /// Receives the share of a task that is done; 1 ends the task. Called from any thread.
  std::function<void(std::string_view task, double share)> on_progress;
  /// Runs work while the caller's other threads stand still, for libraries that they use too.
  std::function<void(FunctionRef<void()>)> run_alone;

  void check_cancelled() const;
  void note(const Message& message) const;
  /// The same context with no notes and no progress, for inner fits.
  [[nodiscard]] Context silent() const;
};

/// Reports one task while it is in scope.
class Progress {
 public:
  Progress(const Context& context, std::string task, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Safe from any thread. Throws Cancelled when asked to stop.
  void advance(std::uint64_t steps = 1);

 private:
  const Context& context_;
  std::string task_;
  std::uint64_t total_;
  std::atomic<std::uint64_t> done_{0};
};

}  // namespace tiecast
