#pragma once

#include "reference/machine/machine.h"
#include "reference/outputs.h"

namespace cldelta::reference {

/// Replays each unit that forked in the machine's run along every route, on the case's initial
/// data, and adds what it finds to `outputs`. Too many routes, or a fault on one, becomes a doubt.
///
/// A unit is the smallest set of work-items that can be run again without the others: one
/// work-item; its group, if the kernel has barriers or local memory; or the whole launch, if it has
/// global atomics. A route is one choice at each fork that the unit meets. A device must match one
/// route in all the cells that the unit writes.
void explore_forks(const Job& job, Machine& machine, Run& run, Outputs& outputs);

}  // namespace cldelta::reference
