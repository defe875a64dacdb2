#pragma once

#include <string>

#include "launch/protocol.h"

namespace cldelta::worker {

/// Sets this process's environment, for the driver's process to inherit: the loader sees only the
/// one library, software devices are on, and caches are off or in `scratch`.
void prepare_environment(const launch::Open& open, const std::string& scratch);

}  // namespace cldelta::worker
