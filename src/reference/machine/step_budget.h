#pragma once

#include <algorithm>

#include "process/cancellation.h"
#include "reference/limits.h"
#include "reference/state/job.h"
#include "reference/state/work_item.h"

namespace cldelta::reference {

/// Counts steps against the limit of the launch and that of each work-item, and tells the run how
/// many its nominal path took.
class StepBudget {
 public:
  StepBudget(const Job& job, Run& run)
      : job_(job), run_(run), cancellation_(job.settings.cancellation), limit_(job.step_limit()) {}

  /// Later steps count against this limit, with those so far, and are not the run's.
  void begin_replay(std::uint64_t limit) {
    limit_ = limit;
    is_replay_ = true;
  }

  /// How many steps the work-item may take before it asks again; 0 if it has used them all. Throws
  /// process::Cancelled.
  std::int64_t allowance(const WorkItem& item) const {
    if (cancellation_ && cancellation_->is_cancelled()) throw process::Cancelled();
    return static_cast<std::int64_t>(std::min({left_in_all(), left_for(item), longest_stretch}));
  }
  void spend(WorkItem& item, std::uint64_t steps) {
    item.steps += steps;
    spent_ += steps;
    if (is_replay_) return;
    run_.steps = spent_;
    run_.longest_work_item = std::max(run_.longest_work_item, item.steps);
  }
  /// For work that a group does together.
  void spend_together(std::uint64_t steps) { spent_ += steps; }
  /// For a work-item that has taken its whole allowance of `steps`, and stands at `site`. Throws
  /// the Refusal if it gets no more.
  void end_stretch(WorkItem& item, std::uint64_t steps, std::uint32_t site);

  /// From here on, the steps are those of work-groups.
  void end_initializers() { of_initializers_ = spent_; }
  /// Whether the groups that `later` counted would have run as they did, after these.
  bool has_room_for(const StepBudget& later) const {
    return later.spent_ + longest_stretch < left_in_all();
  }
  void absorb(const StepBudget& later) {
    run_.steps = spent_ += later.spent_ - later.of_initializers_;
    run_.longest_work_item = std::max(run_.longest_work_item, later.run_.longest_work_item);
  }

 private:
  /// Some milliseconds, so that a run notices its cancellation at no cost to each step.
  static constexpr std::uint64_t longest_stretch = 1 << 20;

  std::uint64_t left_in_all() const { return limit_ - std::min(spent_, limit_); }
  static std::uint64_t left_for(const WorkItem& item) {
    return max_work_item_steps - std::min(item.steps, max_work_item_steps);
  }

  const Job& job_;
  Run& run_;
  const process::Cancellation* cancellation_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  std::uint64_t of_initializers_ = 0;
  bool is_replay_ = false;
};

}  // namespace cldelta::reference
