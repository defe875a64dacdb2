#pragma once

#include <compare>
#include <span>

#include "reference/checks/reporter.h"

namespace cldelta::reference {

constexpr bool waits_for_sub_group(Op op) {
  return op == Op::sub_group_barrier || op == Op::sub_group_collective;
}

/// Which of two paused work-items is further on in the source, counting the rounds of loops.
std::strong_ordering compare_progress(const Code& code, const WorkItem& a, const WorkItem& b);
bool waits_in_a_loop(const Code& code, const WorkItem& item);

/// Checks work-items that must wait for one another, once each has paused or halted. All must wait
/// where `leader` does, through the same calls, in the same iteration of each loop, with the same
/// arguments.
void check_convergence(Reporter& reporter, const Job& job, WorkItem& leader,
                       std::span<const WorkItem> items);

}  // namespace cldelta::reference
