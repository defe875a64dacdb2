#pragma once

#include <vector>

#include "reducer/trigger.h"
#include "reducer/triggers/edit_tester.h"

namespace cldelta::reducer {

/// Finds by bisection where the failure starts and ends, for each of the case's few large integers:
/// literals, scalar arguments and values in buffers. Adds to `triggers` as it goes.
void find_bounds(EditTester& edit_tester, std::vector<Trigger>& triggers);

}  // namespace cldelta::reducer
