#pragma once

#include <span>

#include "reference/machine/accesses.h"
#include "reference/machine/fork_choices.h"
#include "reference/machine/step_budget.h"

namespace cldelta::reference {

/// What work-items do together: barriers, async copies and waits.
class Collectives {
 public:
  Collectives(const Job& job, Reporter& reporter, RaceCheck& races, PendingCopies& copies,
              Accesses& accesses, ForkChoices& choices, StepBudget& budget)
      : job_(job),
        reporter_(reporter),
        races_(races),
        copies_(copies),
        accesses_(accesses),
        choices_(choices),
        budget_(budget) {}

  /// For work-items that have each paused or halted: checks that they agree, does what they wait
  /// for, and moves them past it. False once all have halted.
  bool perform(std::span<WorkItem> items);

 private:
  void async_copy(const ExecutionPoint& here);
  void wait(const ExecutionPoint& here);

  const Job& job_;
  Reporter& reporter_;
  RaceCheck& races_;
  PendingCopies& copies_;
  Accesses& accesses_;
  ForkChoices& choices_;
  StepBudget& budget_;
  std::uint64_t events_ = 0;
};

}  // namespace cldelta::reference
