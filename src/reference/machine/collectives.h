#pragma once

#include <span>

#include "reference/machine/accesses.h"
#include "reference/machine/atomics.h"
#include "reference/machine/fork_choices.h"
#include "reference/machine/group_functions.h"
#include "reference/machine/step_budget.h"

namespace cldelta::reference {

/// What work-items do together: barriers, async copies, waits, and the functions of a group.
class Collectives {
 public:
  Collectives(const Job& job, Reporter& reporter, RaceCheck& races, PendingCopies& copies,
              AtomicOrder& order, Accesses& accesses, ForkChoices& choices, StepBudget& budget,
              Atomics& atomics)
      : job_(job),
        reporter_(reporter),
        races_(races),
        copies_(copies),
        accesses_(accesses),
        choices_(choices),
        budget_(budget),
        atomics_(atomics),
        functions_(job, reporter, order, accesses, choices) {}

  /// For work-items that have each paused or halted: checks that they agree, does what they wait
  /// for, and moves them past it. False once all have halted.
  bool perform(std::span<WorkItem> items);
  /// Likewise for a sub-group. Those that wait at the earliest place go on, so work-items that have
  /// parted meet again as soon as they can. False if none waits for the sub-group.
  bool perform_in_sub_group(std::span<WorkItem> items);

 private:
  void pass_barrier(const ExecutionPoint& here, std::span<WorkItem> items, Scope party);
  void async_copy(const ExecutionPoint& here);
  void wait(const ExecutionPoint& here);

  const Job& job_;
  Reporter& reporter_;
  RaceCheck& races_;
  PendingCopies& copies_;
  Accesses& accesses_;
  ForkChoices& choices_;
  StepBudget& budget_;
  Atomics& atomics_;
  GroupFunctions functions_;
  std::vector<WorkItem*> active_;
  std::uint64_t events_ = 0;
};

}  // namespace cldelta::reference
