#pragma once

#include "reference/reference.h"

namespace cldelta::reference {

/// For a run that has weighed its faults: marks those that reach an output, or all if the run did
/// not end, and keeps the first of each kind, preferring one that does harm.
void conclude_weighing(Run& run);

}  // namespace cldelta::reference
