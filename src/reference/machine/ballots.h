#pragma once

#include "reference/machine/atomic_order.h"

namespace cldelta::reference {

/// Runs a call that reads or counts the bits of a ballot, or that gives one of the masks.
void take_ballot_apart(const ExecutionPoint& here, const Job& job, const AtomicOrder& order);

}  // namespace cldelta::reference
