#pragma once

#include "reference/machine/accesses.h"

namespace cldelta::reference {

/// Runs Op::atomic.
void perform_atomic(const ExecutionPoint& here, Accesses& accesses, AtomicOrder& order,
                    Reporter& reporter);

}  // namespace cldelta::reference
