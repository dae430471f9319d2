#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"

namespace tiecast {

unsigned worker_count(const Context& context);

/// Calls body(begin, end, worker) on [0, count) in chunks of `grain`, handed out in order.
/// The chunks do not depend on the thread count, so sums kept per chunk are reproducible.
/// `worker` is below worker_count() and never in two calls at once: use it to pick scratch memory.
/// Cancellation is checked between chunks, and the first exception is rethrown.
void parallel_for(const Context& context, std::size_t count, std::size_t grain,
                  FunctionRef<void(std::size_t begin, std::size_t end, unsigned worker)> body);

/// Runs one job at a time beside its owner, so that a stage of a stream can work ahead. With one
/// thread, start() runs the job itself.
class SideTask {
 public:
  explicit SideTask(unsigned threads = 1);
  SideTask(SideTask&&) noexcept;
  SideTask& operator=(SideTask&&) noexcept;
  /// Waits for the job.
  ~SideTask();

  /// The last job must have been waited for.
  void start(std::function<void()> job);
  /// Throws what the job threw.
  void wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tiecast
