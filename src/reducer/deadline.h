#pragma once

#include <chrono>
#include <optional>

#include "reducer/reducer.h"

namespace cldelta::reducer {

struct OutOfTime {};

/// The end of a budget that starts now.
class Deadline {
 public:
  explicit Deadline(const Settings& settings);

  /// Throws OutOfTime once it has passed, and process::Cancelled once the work is cancelled. May
  /// block in the settings' `yield`.
  void check() const;
  const process::Cancellation* cancellation() const { return cancellation_; }

 private:
  std::optional<std::chrono::steady_clock::time_point> end_;
  const process::Cancellation* cancellation_;
  std::function<std::chrono::milliseconds()> yield_;
};

}  // namespace cldelta::reducer
