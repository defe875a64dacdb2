#pragma once

#include "simulated/plan.h"

namespace cldelta::simulated {

/// Asks simulated-rewriter, which stays running between calls. It is a process of its own because
/// its Clang cannot share one with a driver's LLVM. For one thread at a time.
Plan plan_for(const Source& source);

}  // namespace cldelta::simulated
