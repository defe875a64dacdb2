#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

namespace cldelta::campaign {

/// Runs work on threads, and what follows from it on the one thread that owns the state.
class Jobs {
 public:
  /// How a piece of work ended. With an `error` or `cancelled`, it threw.
  struct Ending {
    double seconds = 0;
    bool cancelled = false;
    std::string error;
  };

  void start(std::function<void()> work, std::function<void(const Ending&)> then);
  /// Waits at most that long for work to end, and runs the `then` of all that has.
  void collect(std::chrono::milliseconds patience);
  /// Ends that wait early. Safe in any thread.
  void wake();
  std::size_t running() const { return jobs_.size(); }

 private:
  struct Job {
    std::function<void(const Ending&)> then;
    Ending ending;
    bool has_ended = false;
    std::jthread thread;
  };
  std::mutex mutex_;
  std::condition_variable ended_;
  bool is_woken_ = false;
  std::list<Job> jobs_;
};

}  // namespace cldelta::campaign
