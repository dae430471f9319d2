#include "tiecast/base/context.hpp"

#include <algorithm>
#include <utility>

#include "tiecast/base/error.hpp"

namespace tiecast {

void Context::check_cancelled() const {
  if (stop != nullptr && stop->load(std::memory_order_relaxed)) throw Cancelled();
}

void Context::note(const Message& message) const {
  if (on_note) on_note(message);
}

Context Context::silent() const {
  Context copy = *this;
  copy.on_note = nullptr;
  copy.on_progress = nullptr;
  return copy;
}

Progress::Progress(const Context& context, std::string task, std::uint64_t total)
    : context_(context), task_(std::move(task)), total_(std::max<std::uint64_t>(total, 1)) {}

Progress::~Progress() {
  if (context_.on_progress) context_.on_progress(task_, 1);
}

void Progress::advance(std::uint64_t steps) {
  context_.check_cancelled();
  if (!context_.on_progress) return;
  constexpr std::uint64_t kTicks = 1000;
  const std::uint64_t before = done_.fetch_add(steps, std::memory_order_relaxed);
  const std::uint64_t tick = (before + steps) * kTicks / total_;
  if (tick < kTicks && tick != before * kTicks / total_) {
    context_.on_progress(task_, static_cast<double>(tick) / kTicks);
  }
}

}  // namespace tiecast
