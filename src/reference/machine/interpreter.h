#pragma once

#include "reference/machine/accesses.h"
#include "reference/machine/atomics.h"
#include "reference/machine/evaluator.h"
#include "reference/machine/fast_paths.h"
#include "reference/machine/images.h"
#include "reference/machine/pointers.h"
#include "reference/machine/print_log.h"
#include "reference/machine/step_budget.h"
#include "reference/machine/tracer.h"

namespace cldelta::reference {

/// Runs one work-item's instructions. What has no fast path, it hands to the part of the machine
/// that knows about it. It does not know which work-item runs when.
class Interpreter {
 public:
  Interpreter(const Job& job, Memory& memory, Reporter& reporter, AtomicOrder& order,
              ForkChoices& choices, Addresses& addresses, Accesses& accesses, StepBudget& budget,
              Tracer& tracer, Atomics& atomics, PrintLog& prints)
      : job_(job),
        memory_(memory),
        reporter_(reporter),
        order_(order),
        choices_(choices),
        addresses_(addresses),
        accesses_(accesses),
        budget_(budget),
        tracer_(tracer),
        atomics_(atomics),
        prints_(prints),
        fast_paths_(job, accesses),
        evaluator_(job, reporter, order),
        pointers_(job, memory, reporter, choices),
        images_(job, memory, reporter, order, accesses, choices) {}

  /// Runs until the work-item halts or must wait for others, and leaves it at that instruction.
  void resume(WorkItem& item) {
    while (!run_stretch(item)) {
    }
  }

 private:
  /// False if the work-item has only used up its allowance.
  bool run_stretch(WorkItem& item);
  /// For an instruction that its fast path, if any, has declined. It has been counted as one step.
  void perform(const ExecutionPoint& here, std::int64_t& steps_left);

  const Job& job_;
  Memory& memory_;
  Reporter& reporter_;
  AtomicOrder& order_;
  ForkChoices& choices_;
  Addresses& addresses_;
  Accesses& accesses_;
  StepBudget& budget_;
  Tracer& tracer_;
  Atomics& atomics_;
  PrintLog& prints_;
  FastPaths fast_paths_;
  Evaluator evaluator_;
  PointerArithmetic pointers_;
  Images images_;
};

}  // namespace cldelta::reference
