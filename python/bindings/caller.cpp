#include "python/bindings/caller.hpp"

#include <chrono>
#include <exception>
#include <thread>

#include "python/bindings/values.hpp"
#include "tiecast/base/error.hpp"

namespace tiecast::python {

Caller::Caller(nb::handle watcher) : watcher_(watcher) {
  context_.stop = &stop_;
  context_.on_note = [this](const Message& note) {
    const std::scoped_lock lock(mutex_);
    notes_.emplace_back(note);
  };
  context_.on_progress = [this](std::string_view task, double share) {
    const std::scoped_lock lock(mutex_);
    task_ = task;
    share_ = share;
  };
  context_.run_alone = [this](FunctionRef<void()> work) { in_python(work); };
}

void Caller::run(FunctionRef<void()> work) {
  stop_ = false;
  python_task_ = nullptr;
  std::exception_ptr failure;
  bool done = false;
  std::thread worker([&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    done = true;
    changed_.notify_all();
  });
  const auto join = [&] {
    const nb::gil_scoped_release released;
    worker.join();
  };
  try {
    attend(done);
  } catch (...) {
    {
      const std::scoped_lock lock(mutex_);
      stop_ = true;
      changed_.notify_all();
    }
    join();
    throw;
  }
  join();
  if (failure) std::rethrow_exception(failure);
}

void Caller::attend(const bool& done) {
  constexpr std::chrono::milliseconds kPatience(50);
  for (bool finished = false; !finished;) {
    const FunctionRef<void()>* python_task = nullptr;
    std::vector<Message> fresh;
    std::string task;
    double share = 1;
    {
      const nb::gil_scoped_release released;
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, kPatience, [&] { return done || python_task_ != nullptr; });
      finished = done;
      python_task = python_task_;
      fresh.swap(notes_);
      task = task_;
      share = share_;
    }
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    for (const Message& note : fresh) watcher_.attr("note")(spelled(note));
    watcher_.attr("progress")(to_python(task), share);
    if (python_task == nullptr) continue;
    (*python_task)();
    const std::scoped_lock lock(mutex_);
    python_task_ = nullptr;
    changed_.notify_all();
  }
}

void Caller::in_python(FunctionRef<void()> task) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return stop_ || python_task_ == nullptr; });
  if (stop_) throw Cancelled();
  python_task_ = &task;
  changed_.notify_all();
  changed_.wait(lock, [&] { return stop_ || python_task_ != &task; });
  if (stop_) throw Cancelled();
}

}  // namespace tiecast::python
