#pragma once

#include <vector>

#include "reducer/trigger.h"
#include "reducer/triggers/edit_tester.h"

namespace cldelta::reducer {

/// Tries every remedy that applies to the tester's case, and returns those that make it pass.
std::vector<Trigger> find_cures(EditTester& edit_tester, unsigned jobs);

}  // namespace cldelta::reducer
