#include "cli/interrupt.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "tiecast/files/output_set.hpp"

namespace tiecast::cli {
namespace {

std::atomic<bool> interrupted{false};
std::atomic<bool> reader_gone{false};
sem_t interrupt_seen;

void on_interrupt(int /*signal*/) {
  interrupted = true;
  ::sem_post(&interrupt_seen);
}

// As after `| head`. The writer waits here, so that the process ends without a message.
void on_broken_pipe(int /*signal*/) {
  reader_gone = true;
  ::sem_post(&interrupt_seen);
  while (true) ::pause();
}

}  // namespace

const std::atomic<bool>& catch_interrupts() {
  ::sem_init(&interrupt_seen, 0, 0);
  std::thread([] {
    while (::sem_wait(&interrupt_seen) != 0) {
    }
    if (!reader_gone) std::this_thread::sleep_for(std::chrono::milliseconds(500));
    OutputSet::remove_unfinished();
    ::_exit(reader_gone ? 128 + SIGPIPE : kInterruptedStatus);
  }).detach();
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  // nohup has asked to ignore it.
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  std::signal(SIGPIPE, on_broken_pipe);
  // A file size limit then fails the write, as a full disk does, and the error path cleans up.
  std::signal(SIGXFSZ, SIG_IGN);
  return interrupted;
}

}  // namespace tiecast::cli
