#pragma once

#include "interop/load.h"

namespace cldelta::interop {

/// Fills the gaps of a launch with the best guess (see guess_search.h), and says what it is worth.
/// Each buffer gets the length that the kernel uses, and a marker if it is only written.
Loaded infer_launch(cases::Draft draft, const lang::Target& target);

}  // namespace cldelta::interop
