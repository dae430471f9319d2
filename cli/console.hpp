#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "tiecast/base/context.hpp"
#include "tiecast/base/stopwatch.hpp"

namespace tiecast::cli {

/// Notes and progress on standard error, and Ctrl-C.
class Console {
 public:
  explicit Console(bool quiet);

  [[nodiscard]] const Context& context() const { return context_; }

 private:
  void show_note(std::string_view message);
  void show_progress(std::string_view task, double share);
  void erase_bar();

  Context context_;

  std::mutex mutex_;
  Stopwatch clock_;
  std::string task_;
  double task_start_ = 0;
  double last_drawn_ = 0;
  bool bar_visible_ = false;
};

}  // namespace tiecast::cli
