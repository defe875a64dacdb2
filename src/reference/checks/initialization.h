#pragma once

#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// For Op::check_initialized and Op::check_returned on a register that nothing has written. If the
/// fault is overlooked, the register becomes unspecified.
void report_unwritten_register(Reporter& reporter, const ExecutionPoint& here,
                               const lang::Program& program);

/// For a load of one lane, at `offset`, that nothing has written.
void report_unwritten_memory(Reporter& reporter, const ExecutionPoint& here, const Object& object,
                             std::uint32_t offset);

}  // namespace cldelta::reference
