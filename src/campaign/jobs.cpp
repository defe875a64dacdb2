#include "campaign/jobs.h"

#include <algorithm>
#include <utility>

#include "campaign/stopwatch.h"
#include "process/cancellation.h"

namespace cldelta::campaign {

void Jobs::start(std::function<void()> work, std::function<void(const Ending&)> then) {
  Job& job = jobs_.emplace_back(Job{std::move(then)});
  job.thread = std::jthread([this, &job, work = std::move(work)] {
    const Stopwatch stopwatch;
    try {
      work();
    } catch (const process::Cancelled&) {
      job.ending.cancelled = true;
    } catch (const std::exception& error) {
      job.ending.error = error.what();
    }
    job.ending.seconds = stopwatch.seconds();
    const std::scoped_lock lock(mutex_);
    job.has_ended = true;
    ended_.notify_one();
  });
}

void Jobs::wake() {
  const std::scoped_lock lock(mutex_);
  is_woken_ = true;
  ended_.notify_one();
}

void Jobs::collect(std::chrono::milliseconds patience) {
  std::list<Job> ended;
  {
    std::unique_lock lock(mutex_);
    const auto first_ended = [&] {
      return std::find_if(jobs_.begin(), jobs_.end(), [](const Job& job) { return job.has_ended; });
    };
    ended_.wait_for(lock, patience, [&] {
      return std::exchange(is_woken_, false) || first_ended() != jobs_.end();
    });
    for (auto job = first_ended(); job != jobs_.end(); job = first_ended())
      ended.splice(ended.end(), jobs_, job);
  }
  for (const Job& job : ended) job.then(job.ending);
}

}  // namespace cldelta::campaign
