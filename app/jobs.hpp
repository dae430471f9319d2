// Work that outlives the request which started it, so that a reload finds it again.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "tiecast/base/context.hpp"
#include "tiecast/table/json.hpp"

namespace tiecast::app {

struct Reply {
  int status = 200;
  std::string type = "application/json";
  std::shared_ptr<const std::string> body;

  static Reply json(const Json& value, int status = 200);
  static Reply bytes(std::string content, std::string type = "application/octet-stream");
  static Reply refusal(int status, std::string_view cause);
};

class Jobs {
 public:
  /// It reports its own failures, as a reply.
  using Work = std::function<Reply(const Context&)>;

  Jobs() = default;
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  /// Cancels what runs, and waits for it.
  ~Jobs();

  /// Starts the work, unless that with the same key runs or has succeeded. Then as await().
  Reply run(const std::string& key, Work work);
  /// The job's reply if it comes within a moment, and otherwise its progress, with status 202.
  Reply await(std::uint64_t id);
  void cancel(std::uint64_t id);
  /// Also forgets their replies.
  void cancel_all();
  /// The number of a job that has not finished, or 0.
  [[nodiscard]] std::uint64_t unfinished();

 private:
  struct Job;

  Reply reply_of(const std::shared_ptr<Job>& job, std::unique_lock<std::mutex>& lock);
  void perform(Job& job, Work work);
  void forget_old_replies();

  std::mutex mutex_;
  std::condition_variable ended_;
  /// The latest first.
  std::deque<std::shared_ptr<Job>> jobs_;
  std::uint64_t last_id_ = 0;
  std::size_t running_ = 0;
};

}  // namespace tiecast::app
