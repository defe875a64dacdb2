#pragma once

#include "reference/reference.h"

namespace cldelta::reference {

/// Throws the first thing, run or not, that makes the program invalid, and adds a doubt for each
/// thing that its source tells a compiler and the reference does not model.
void check_form(const cases::Case& test, Run& run);

/// Adds the doubts that come from how the launch passes its buffers, once it is known which of them
/// the kernel writes.
void doubt_shared_buffers(const cases::Case& test, const lang::Node& kernel, Run& run);

}  // namespace cldelta::reference
