#pragma once

#include <atomic>
#include <chrono>
#include <stdexcept>

#include "process/descriptor.h"

namespace cldelta::process {

/// Thrown by a wait that a Cancellation cut short. The subprocess is gone by then.
struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("interrupted") {}
};

/// Ends the waits of any number of threads, now and from then on.
class Cancellation {
 public:
  Cancellation();

  /// Safe in a signal handler.
  void cancel();
  bool is_cancelled() const { return cancelled_; }
  /// Becomes readable, and stays so, once cancelled.
  int descriptor() const { return event_.get(); }

 private:
  Descriptor event_;
  std::atomic<bool> cancelled_ = false;
};

/// Sleeps. Throws Cancelled as soon as `cancellation`, which may be null, is cancelled.
void sleep_unless_cancelled(std::chrono::milliseconds time, const Cancellation* cancellation);

/// The Cancellation that SIGINT and SIGTERM trigger from the first call on. The same signal a
/// second time ends the process.
Cancellation& cancel_on_interrupt();

/// That Cancellation; null before the first call, while those signals just end the process.
const Cancellation* caught_interrupt();

}  // namespace cldelta::process
