#include "reference/checks/convergence.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

namespace cldelta::reference {
namespace {

bool same_operand(const Lane& a, const Lane& b) {
  const bool is_pointer = a.certainty == Certainty::pointer;
  return a.bits == b.bits && is_pointer == (b.certainty == Certainty::pointer) &&
         (!is_pointer || a.origin == b.origin);
}

/// How `other` fails to wait where `leader` does; empty if it does wait there.
std::string divergence_from(const Code& code, const WorkItem& leader, const WorkItem& other) {
  const auto in_same_iteration = [&](std::uint32_t instruction) {
    const auto& counters =
        code.loop_counters[code.sites[code.instructions[instruction].site].loops];
    return std::all_of(counters.begin(), counters.end(), [&](Register counter) {
      return other.registers[counter].bits == leader.registers[counter].bits;
    });
  };
  if (has_halted(code, other)) return "ends without reaching";
  if (other.next != leader.next)
    return fmt::format("passes by, to wait{}",
                       describe_place(code, code.instructions[other.next].site));
  if (other.calls != leader.calls) return "reaches through other calls";
  bool agrees = in_same_iteration(other.next);
  for (const std::uint32_t call : other.calls) agrees &= in_same_iteration(call);
  if (!agrees) return "reaches in another iteration of a loop";
  // Each work-item has a list of events of its own.
  const Instruction& in = code.instructions[leader.next];
  const int compared = in.op == Op::wait ? 1 : in.detail;
  for (int i = 0; i < compared; ++i)
    if (!same_operand(other.registers[in.a + i], leader.registers[in.a + i]))
      return "reaches with other arguments";
  return {};
}

}  // namespace

void check_convergence(Reporter& reporter, const Job& job, std::span<WorkItem> items) {
  const auto leader = std::find_if(items.begin(), items.end(), [&](const WorkItem& item) {
    return !has_halted(job.code, item);
  });
  if (leader == items.end()) return;
  const ExecutionPoint here = paused_at(job.code, *leader);
  for (const WorkItem& other : items)
    if (const std::string what = divergence_from(job.code, *leader, other); !what.empty())
      reporter.fault(here,
                     here.instruction.op == Op::barrier ? FaultKind::barrier_divergence
                                                        : FaultKind::async_copy,
                     fmt::format("waits at {}(), which {} of the same group {}",
                                 here.site.node->as<lang::BuiltinCall>().name,
                                 job.geometry.describe(other.global_id), what));
}

}  // namespace cldelta::reference
