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

const std::vector<Register>& counters_around(const Code& code, std::uint32_t instruction) {
  return code.loop_counters[code.sites[code.instructions[instruction].site].loops];
}

enum class Divergence : std::uint8_t { none, ends, place, calls, iteration, arguments };

/// How `other` fails to wait where `leader` does.
Divergence divergence_from(const Code& code, const WorkItem& leader, const WorkItem& other) {
  const auto differs_in_iteration = [&](std::uint32_t instruction) {
    for (const Register counter : counters_around(code, instruction))
      if (other.registers[counter].bits != leader.registers[counter].bits) return true;
    return false;
  };
  if (other.next != leader.next)
    return has_halted(code, other) ? Divergence::ends : Divergence::place;
  if (other.calls.size() != leader.calls.size()) return Divergence::calls;
  bool is_in_other_iteration = differs_in_iteration(leader.next);
  for (std::size_t i = 0; i < leader.calls.size(); ++i) {
    if (other.calls[i] != leader.calls[i]) return Divergence::calls;
    is_in_other_iteration |= differs_in_iteration(leader.calls[i]);
  }
  if (is_in_other_iteration) return Divergence::iteration;
  // Each work-item has a list of events of its own.
  const Instruction& in = code.instructions[leader.next];
  const int compared = in.op == Op::wait ? 1 : in.detail;
  for (int i = 0; i < compared; ++i)
    if (!same_operand(other.registers[in.a + i], leader.registers[in.a + i]))
      return Divergence::arguments;
  return Divergence::none;
}

std::string describe(const Code& code, Divergence divergence, const WorkItem& other) {
  switch (divergence) {
    case Divergence::ends: return "ends without reaching";
    case Divergence::place:
      return "passes by, to wait" + describe_place(code, code.instructions[other.next].site);
    case Divergence::calls: return "reaches through other calls";
    case Divergence::iteration: return "reaches in another iteration of a loop";
    default: return "reaches with other arguments";
  }
}

}  // namespace

std::strong_ordering compare_progress(const Code& code, const WorkItem& a, const WorkItem& b) {
  for (std::size_t depth = 0;; ++depth) {
    const auto place_of = [&](const WorkItem& item) {
      return depth < item.calls.size() ? item.calls[depth] : item.next;
    };
    const auto& loops_of_a = counters_around(code, place_of(a));
    const auto& loops_of_b = counters_around(code, place_of(b));
    for (std::size_t i = 0;
         i < std::min(loops_of_a.size(), loops_of_b.size()) && loops_of_a[i] == loops_of_b[i]; ++i)
      if (const auto order = a.registers[loops_of_a[i]].bits <=> b.registers[loops_of_a[i]].bits;
          order != 0)
        return order;
    if (place_of(a) != place_of(b) || depth == a.calls.size()) return place_of(a) <=> place_of(b);
  }
}

bool waits_in_a_loop(const Code& code, const WorkItem& item) {
  const auto is_in_loop = [&](std::uint32_t instruction) {
    return !counters_around(code, instruction).empty();
  };
  return is_in_loop(item.next) || std::any_of(item.calls.begin(), item.calls.end(), is_in_loop);
}

void check_convergence(Reporter& reporter, const Job& job, WorkItem& leader,
                       std::span<const WorkItem> items) {
  const ExecutionPoint here = paused_at(job.code, leader);
  const Op op = here.instruction.op;
  for (const WorkItem& other : items)
    if (const Divergence how = divergence_from(job.code, leader, other); how != Divergence::none)
      reporter.fault(here,
                     op == Op::async_copy || op == Op::wait ? FaultKind::async_copy
                                                            : FaultKind::barrier_divergence,
                     fmt::format("waits at {}(), which {} of the same {} {}",
                                 here.site.node->as<lang::BuiltinCall>().name,
                                 job.geometry.describe(other.global_id),
                                 waits_for_sub_group(op) ? "sub-group" : "group",
                                 describe(job.code, how, other)));
}

}  // namespace cldelta::reference
