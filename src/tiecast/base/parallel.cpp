#include "tiecast/base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

namespace tiecast {
namespace {

// Arenas are kept, because making one costs more than a short loop does.
tbb::task_arena& arena_with(unsigned threads) {
  static std::mutex mutex;
  static std::optional<tbb::global_control> limit;
  static std::map<unsigned, tbb::task_arena> arenas;
  const std::scoped_lock lock(mutex);
  constexpr auto kLimit = tbb::global_control::max_allowed_parallelism;
  if (threads > tbb::global_control::active_value(kLimit)) limit.emplace(kLimit, threads);
  return arenas.try_emplace(threads, static_cast<int>(threads)).first->second;
}

}  // namespace

unsigned worker_count(const Context& context) {
  static const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  return context.threads > 0 ? context.threads : cores;
}

void parallel_for(const Context& context, std::size_t count, std::size_t grain,
                  FunctionRef<void(std::size_t, std::size_t, unsigned)> body) {
  std::atomic<std::size_t> next{0};
  const auto work = [&](unsigned worker) {
    try {
      for (std::size_t begin = 0; (begin = next.fetch_add(grain)) < count;) {
        context.check_cancelled();
        body(begin, std::min(count, begin + grain), worker);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  const std::size_t chunks = (count + grain - 1) / grain;
  const std::size_t workers = std::min<std::size_t>(worker_count(context), chunks);
  if (workers <= 1) return work(0);
  arena_with(worker_count(context)).execute([&] {
    tbb::task_group group;
    for (unsigned worker = 1; worker < workers; ++worker) group.run([&, worker] { work(worker); });
    group.run_and_wait([&] { work(0); });
  });
}

struct SideTask::State {
  unsigned threads;
  std::exception_ptr error;
  /// Only while a job is under way.
  std::optional<tbb::task_group> group;

  void join() {
    if (group) arena_with(threads).execute([&] { group->wait(); });
    group.reset();
  }
  ~State() { join(); }
};

SideTask::SideTask(unsigned threads) : state_(new State{threads}) {}
SideTask::SideTask(SideTask&&) noexcept = default;
SideTask& SideTask::operator=(SideTask&&) noexcept = default;
SideTask::~SideTask() = default;

void SideTask::start(std::function<void()> job) {
  const auto guarded = [&error = state_->error, work = std::move(job)] {
    try {
      work();
    } catch (...) {
      error = std::current_exception();
    }
  };
  if (state_->threads == 1) return guarded();
  arena_with(state_->threads).execute([&] { state_->group.emplace().run(guarded); });
}

void SideTask::wait() {
  state_->join();
  if (state_->error) std::rethrow_exception(std::exchange(state_->error, nullptr));
}

}  // namespace tiecast
