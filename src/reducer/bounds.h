#pragma once

#include <vector>

#include "reducer/prober.h"
#include "reducer/trigger.h"

namespace cldelta::reducer {

/// Finds by bisection where the failure starts and ends, for each of the case's few large integers:
/// literals, scalar arguments and values in buffers. Adds to `triggers` as it goes.
void find_bounds(Prober& prober, std::vector<Trigger>& triggers);

}  // namespace cldelta::reducer
