#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace cldelta::cli {

/// Tells on stderr what a command is doing, once it has been silent for a while: in a terminal on
/// one line that is redrawn, elsewhere on a new line now and then.
class Progress {
 public:
  Progress();
  ~Progress();

  void set(std::string doing);
  /// Goes before what it is doing, until it is set to "".
  void set_detail(std::string detail);
  /// Takes the line away while `print` prints something that stays.
  void interrupt(const std::function<void()>& print);

 private:
  using Clock = std::chrono::steady_clock;

  void keep_showing();
  void erase();

  const bool is_terminal_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;  ///< Guards all below.
  std::condition_variable ending_;
  std::string doing_;
  std::string detail_;
  Clock::time_point last_output_ = start_;
  bool is_drawn_ = false;
  bool has_ended_ = false;
  std::thread thread_;  ///< Last, so that it starts once all that it uses is there.
};

}  // namespace cldelta::cli
