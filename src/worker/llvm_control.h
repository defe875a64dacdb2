#pragma once

#include "launch/experiment.h"

namespace cldelta::worker {

/// Does as much of that as the driver's LLVM allows, and nothing if it has none as a shared
/// library. The log of -opt-bisect-limit shows what came of it.
void control_drivers_llvm(const launch::LlvmControl& control);

}  // namespace cldelta::worker
