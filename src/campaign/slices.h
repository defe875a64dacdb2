#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "campaign/stopwatch.h"
#include "process/cancellation.h"

namespace cldelta::campaign {

/// Lets one piece of work run a slice of time at once. Between slices its thread sleeps where it
/// stands, so it forgets nothing. Times are in seconds.
class Slices {
 public:
  /// With no `first` slice, the work never stops. `on_stop` is called in the work's thread.
  Slices(std::optional<double> first, const process::Cancellation& cancellation,
         std::function<void()> on_stop);

  /// For the work, to be called often. Once its slice is over, blocks until the next or until it is
  /// cancelled. Returns how long it has been stopped in all.
  double yield();

  bool is_stopped() const;
  void resume(double slice);
  /// The time that it has had.
  double seconds_worked() const;

 private:
  const process::Cancellation& cancellation_;
  const std::function<void()> on_stop_;
  const Stopwatch clock_{};
  mutable std::mutex mutex_;  ///< Guards all below.
  std::condition_variable resumed_;
  std::optional<double> slice_end_;
  std::optional<double> stopped_at_;
  double seconds_stopped_ = 0;
};

}  // namespace cldelta::campaign
