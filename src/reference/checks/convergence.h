#pragma once

#include <span>

#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// Checks work-items that must wait for one another, once each has paused or halted. Either all
/// have halted, or all wait at one instruction, through the same calls, in the same iteration of
/// each loop, with the same arguments.
void check_convergence(Reporter& reporter, const Job& job, std::span<WorkItem> items);

}  // namespace cldelta::reference
