#pragma once

#include <vector>

#include "reducer/prober.h"
#include "reducer/trigger.h"

namespace cldelta::reducer {

/// Tries every remedy that applies to the prober's case, and returns those that make it pass.
std::vector<Trigger> find_cures(Prober& prober, unsigned jobs);

}  // namespace cldelta::reducer
