#include "app/jobs.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <optional>
#include <thread>

#include "app/limits.hpp"
#include "tiecast/base/stopwatch.hpp"

namespace tiecast::app {
namespace {

/// Long enough for a quick question to take one request, and short enough for a smooth bar.
constexpr std::chrono::milliseconds kMoment(250);

}  // namespace

Reply Reply::json(const Json& value, int status) {
  return {.status = status, .body = std::make_shared<const std::string>(json_text(value))};
}

Reply Reply::bytes(std::string content, std::string type) {
  return {.type = std::move(type), .body = std::make_shared<const std::string>(std::move(content))};
}

Reply Reply::refusal(int status, std::string_view cause) {
  return json({{"error", cause}}, status);
}

struct Jobs::Job {
  std::uint64_t id = 0;
  std::string key;
  std::atomic<bool> stop = false;
  std::string task;
  double share = 0;
  std::optional<Reply> reply;
  bool slow = false;
  std::condition_variable done;
};

Jobs::~Jobs() {
  cancel_all();
  std::unique_lock lock(mutex_);
  ended_.wait(lock, [&] { return running_ == 0; });
}

Reply Jobs::run(const std::string& key, Work work) {
  std::unique_lock lock(mutex_);
  const auto same = std::ranges::find_if(jobs_, [&](const std::shared_ptr<Job>& job) {
    return job->key == key && !job->stop && (!job->reply || job->reply->status == 200);
  });
  if (same != jobs_.end()) return reply_of(std::shared_ptr(*same), lock);
  if (running_ >= kMostJobs)
    return Reply::refusal(429, "Too much is running at once. Wait for it, or cancel some of it.");
  const auto job = std::make_shared<Job>();
  job->id = ++last_id_;
  job->key = key;
  std::thread([this, job, task = std::move(work)]() mutable {
    perform(*job, std::move(task));
    const std::scoped_lock last(mutex_);
    --running_;
    ended_.notify_all();
  }).detach();
  ++running_;
  jobs_.push_front(job);
  return reply_of(job, lock);
}

void Jobs::perform(Job& job, Work work) {
  constexpr double kSlowSeconds = 0.25;
  const Stopwatch clock;
  Context context{.stop = &job.stop};
  context.on_progress = [&](std::string_view task, double share) {
    const std::scoped_lock lock(mutex_);
    job.task = share < 1 ? task : "";
    job.share = share;
  };
  Reply reply = std::exchange(work, nullptr)(context);
  const std::scoped_lock lock(mutex_);
  job.reply = std::move(reply);
  job.slow = clock.seconds() > kSlowSeconds;
  job.done.notify_all();
  forget_old_replies();
}

// Quick and slow work are counted apart, so that looking at many people does not cost the map.
void Jobs::forget_old_replies() {
  constexpr std::size_t kKeptOfEachKind = 32;
  std::size_t kept[2] = {};
  std::size_t bytes = 0;
  std::erase_if(jobs_, [&](const std::shared_ptr<Job>& job) {
    if (!job->reply) return false;
    if (++kept[job->slow ? 1 : 0] > kKeptOfEachKind || bytes > kLargestAnswer) return true;
    bytes += job->key.size() + job->reply->body->size();
    return false;
  });
}

Reply Jobs::reply_of(const std::shared_ptr<Job>& job, std::unique_lock<std::mutex>& lock) {
  if (job->done.wait_for(lock, kMoment, [&] { return job->reply.has_value(); })) return *job->reply;
  return Reply::json({{"job", job->id}, {"task", job->task}, {"share", job->share}}, 202);
}

Reply Jobs::await(std::uint64_t id) {
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find(jobs_, id, &Job::id);
  if (found == jobs_.end())
    return Reply::refusal(410, "The data has changed since this was asked.");
  return reply_of(std::shared_ptr(*found), lock);
}

void Jobs::cancel(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = std::ranges::find(jobs_, id, &Job::id); found != jobs_.end())
    (*found)->stop = true;
}

void Jobs::cancel_all() {
  const std::scoped_lock lock(mutex_);
  for (const std::shared_ptr<Job>& job : jobs_) job->stop = true;
  jobs_.clear();
}

std::uint64_t Jobs::unfinished() {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(jobs_, [](const auto& job) { return !job->reply; });
  return found == jobs_.end() ? 0 : (*found)->id;
}

}  // namespace tiecast::app
