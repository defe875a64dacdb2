#pragma once

#include <algorithm>

#include "reference/limits.h"
#include "reference/state/job.h"
#include "reference/state/work_item.h"

namespace cldelta::reference {

/// Counts steps against the limit of the launch and that of each work-item, and tells the run how
/// many its nominal path took.
class StepBudget {
 public:
  StepBudget(const Job& job, Run& run) : job_(job), run_(run), limit_(job.settings.step_limit) {}

  /// Later steps count against this limit, with those so far, and are not the run's.
  void begin_replay(std::uint64_t limit) {
    limit_ = limit;
    is_replay_ = true;
  }

  /// How many more steps the work-item may take.
  std::int64_t allowance(const WorkItem& item) const {
    return static_cast<std::int64_t>(std::min(left_in_all(), left_for(item)));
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
  /// Throws the Refusal for a work-item that has used its whole allowance, and stands at `site`.
  [[noreturn]] void run_out(const WorkItem& item, std::uint32_t site);

 private:
  std::uint64_t left_in_all() const { return limit_ - std::min(spent_, limit_); }
  static std::uint64_t left_for(const WorkItem& item) {
    return max_work_item_steps - std::min(item.steps, max_work_item_steps);
  }

  const Job& job_;
  Run& run_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  bool is_replay_ = false;
};

}  // namespace cldelta::reference
