#pragma once

#include "reference/checks/reporter.h"
#include "reference/machine/fork_choices.h"
#include "reference/memory/memory.h"

namespace cldelta::reference {

/// The instructions that move, bound and compare pointers. None of them accesses memory.
class PointerArithmetic {
 public:
  PointerArithmetic(const Job& job, Memory& memory, Reporter& reporter, ForkChoices& choices)
      : job_(job), memory_(memory), reporter_(reporter), choices_(choices) {}

  void advance(const ExecutionPoint& here);
  /// For Op::narrow and Op::widen.
  void rebound(const ExecutionPoint& here);
  void relate(const ExecutionPoint& here);
  void check_space(const ExecutionPoint& here);
  void find_space(const ExecutionPoint& here);

 private:
  const Job& job_;
  Memory& memory_;
  Reporter& reporter_;
  ForkChoices& choices_;
};

}  // namespace cldelta::reference
