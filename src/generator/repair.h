#pragma once

#include "generator/draft.h"

namespace cldelta::generator {

/// Changes the one operation, variable or buffer that the run names as at fault or in doubt, so
/// that the rest of the kernel stays bare of guards. False if it knows no cure.
bool repair(Draft& draft, const reference::Run& run);

}  // namespace cldelta::generator
