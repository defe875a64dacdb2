#include "reference/machine/step_budget.h"

#include <fmt/core.h>

#include "reference/checks/reporter.h"
#include "reference/refusal.h"

namespace cldelta::reference {

void StepBudget::end_stretch(WorkItem& item, std::uint64_t steps, std::uint32_t site) {
  if (steps < std::min(left_in_all(), left_for(item))) return spend(item, steps);
  if (job_.has_budget() && !is_replay_ && left_in_all() <= left_for(item)) throw PastBudget{};
  if (!is_replay_) run_.steps = spent_ + steps;
  throw Refusal{Status::limit,
                fmt::format("{} was still running{} when the reference reached its limit of {}",
                            job_.geometry.describe(item.global_id), describe_place(job_.code, site),
                            left_for(item) < left_in_all()
                                ? fmt::format("{} steps for one work-item", max_work_item_steps)
                                : fmt::format("{} steps", limit_))};
}

}  // namespace cldelta::reference
