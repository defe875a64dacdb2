#pragma once

#include <map>
#include <vector>

#include "reference/machine/scheduler.h"

namespace cldelta::reference {

/// One run of Code, and the replays of its forks. It only owns the parts and connects them; each
/// knows just those that are declared before it. A fault is thrown as a Fault, and a limit as a
/// Refusal.
class Machine {
 public:
  /// Steps, doubts and overlooked faults go to `run`. With `known_order`, from a first run, values
  /// that depend on the order of atomics are uncertain.
  Machine(const Job& job, Run& run, const AtomicLedger* known_order);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  /// Gives the static variables their values. Call it once, first.
  void start();
  /// Takes the nominal way at each fork.
  void run_group(std::uint32_t number) { scheduler_.run_group(number); }
  /// Takes over what another machine of this job did with the groups that come next, if they would
  /// have done just that here. The kernel has no atomics and prints nothing.
  bool absorb(Machine& later);
  /// Runs one unit again on the buffers as they stand, and returns what it wrote to them.
  std::vector<Write> replay(std::uint32_t unit, Route& route, std::uint64_t step_limit);

  /// The first fork of each unit that had any, by the number of its work-item or group.
  const std::map<std::uint32_t, Fork>& forks() const { return choices_.first_forks(); }
  /// Of the last run or replay.
  AtomicLedger& ledger() { return order_.ledger(); }
  Object* buffer(cases::BufferId id);
  const Memory& memory() const { return memory_; }
  /// What the nominal path printed. Take it before any replay.
  cases::Printout take_printout() { return prints_.take(); }
  Trace take_trace() { return tracer_.take(); }

 private:
  const Job& job_;
  Memory memory_;
  BoundArguments arguments_;
  Reporter reporter_;
  RaceCheck races_;
  PendingCopies copies_;
  StepBudget budget_;
  Tracer tracer_;
  AtomicOrder order_;
  ForkChoices choices_;
  Addresses addresses_;
  Accesses accesses_;
  Atomics atomics_;
  PrintLog prints_;
  Interpreter interpreter_;
  Collectives collectives_;
  Scheduler scheduler_;
};

}  // namespace cldelta::reference
