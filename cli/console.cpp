#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "cli/interrupt.hpp"
#include "tiecast/base/text.hpp"

namespace tiecast::cli {

Console::Console(bool quiet) {
  context_.stop = &catch_interrupts();
  if (quiet) return;
  context_.on_note = [this](std::string_view message) { show_note(message); };
  if (::isatty(STDERR_FILENO) == 1) {
    context_.on_progress = [this](std::string_view task, double share) {
      show_progress(task, share);
    };
  }
}

void Console::show_note(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  std::fputs((printable(message) + '\n').c_str(), stderr);
}

void Console::show_progress(std::string_view task, double share) {
  const std::scoped_lock lock(mutex_);
  const double now = clock_.seconds();
  if (share >= 1) {
    task_.clear();
    erase_bar();
    return;
  }
  if (task != task_) {
    task_ = task;
    task_start_ = now;
  }
  // Short work shows no bar at all.
  if (now - task_start_ < 0.3 || now - last_drawn_ < 0.1) return;
  constexpr std::size_t kWidth = 30;
  const std::string bar(static_cast<std::size_t>(share * kWidth), '#');
  const double left = (now - task_start_) * (1 - share) / share;
  const std::string line = fmt::format("\r{} [{:<{}}] {:3.0f}%  {:.0f} s left\033[K",
                                       printable(task), bar, kWidth, 100 * share, left);
  std::fputs(line.c_str(), stderr);
  last_drawn_ = now;
  bar_visible_ = true;
}

void Console::erase_bar() {
  if (bar_visible_) std::fputs("\r\033[K", stderr);
  bar_visible_ = false;
}

}  // namespace tiecast::cli
