#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <vector>

#include "tiecast/base/context.hpp"
#include "tiecast/base/function_ref.hpp"

namespace tiecast::python {

namespace nb = nanobind;

/// Runs the library on another thread. The calling thread stays free, without the GIL, to see
/// Ctrl-C and to run all Python code, so no thread of the library ever enters Python.
class Caller {
 public:
  /// `watcher` has note(text) and progress(task, share), and must outlive this.
  explicit Caller(nb::handle watcher);
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] nb::handle watcher() const { return watcher_; }

  /// Needs the GIL. Returns or throws only once `work` has ended.
  void run(FunctionRef<void()> work);
  /// From within the work: runs `task` on the calling thread, with the GIL. If that throws, run()
  /// throws the same, and the work gets Cancelled.
  void in_python(FunctionRef<void()> task);

 private:
  void attend(const bool& done);

  Context context_;
  nb::handle watcher_;
  std::atomic<bool> stop_{false};

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  const FunctionRef<void()>* python_task_ = nullptr;
  std::vector<Message> notes_;
  std::string task_;
  double share_ = 1;
};

}  // namespace tiecast::python
