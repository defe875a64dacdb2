#pragma once

#include "reference/machine/machine.h"

namespace cldelta::reference {

/// Runs each group of the launch on a machine that has just started, and tells of its progress.
///
/// Idle cores run later groups ahead, each on a machine of its own with the launch's initial data.
/// That work counts only if it is what this machine would have done, as Machine::absorb decides.
/// Otherwise this machine runs those groups itself. So each fault and limit is met here, in the
/// order of the groups, and nothing in the run depends on the number of cores.
///
/// Throws PastBudget where Job::groups says so.
void run_all_groups(const Job& job, Machine& machine, Run& run);

}  // namespace cldelta::reference
