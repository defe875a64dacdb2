#pragma once

#include "interop/load.h"

namespace cldelta::interop {

/// Fills the gaps of a launch. Sizes and scalars are guessed until the reference finds no fault;
/// each buffer then gets the length that the kernel uses, and a marker if it is only written.
Loaded infer_launch(cases::Draft draft, const lang::Target& target);

}  // namespace cldelta::interop
