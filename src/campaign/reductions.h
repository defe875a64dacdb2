#pragma once

#include <set>

#include "campaign/suspects.h"

namespace cldelta::campaign {

/// Runs the reductions that the plan asks for, and enters their results.
class Reductions {
 public:
  /// Other failures that a reduction meets go to `suspects`.
  Reductions(Investigation& investigation, Suspects& suspects)
      : investigation_(investigation), suspects_(suspects) {}

  /// The entries that are not reduced yet, for the plan.
  std::vector<Situation::Entry> unreduced() const;
  /// Starts a job, which calls `enter` when it ends.
  void start(const Reduce& order);
  void resume(const Resume& order);
  /// Counts the time of the slices that have ended, and returns how many reductions now wait.
  std::size_t count_stopped();
  /// With `had_full_time`, a reduction that is not final counts as one of the entry's tries. It
  /// took `seconds`.
  void enter(const std::string& id, const device::Device& device, Reduced reduced,
             bool had_full_time, double seconds = 0);
  /// A line for each that is under way.
  std::vector<std::string> describe() const;

 private:
  Investigation& investigation_;
  Suspects& suspects_;
  std::set<std::string> put_off_;  ///< Until the next run.
};

}  // namespace cldelta::campaign
