#pragma once

#include "reference/checks/reporter.h"
#include "reference/memory/memory.h"

namespace cldelta::reference {

/// Notes an access that is made while the work-item evaluates unordered operands.
void note_operand_access(const MemoryAccess& access);

/// For Op::end_operands. Operands that conflict are a fault, or a doubt if a call orders them one
/// way or the other.
void check_operand_order(Reporter& reporter, const ExecutionPoint& here, const Memory& memory);

}  // namespace cldelta::reference
