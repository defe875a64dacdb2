#pragma once

#include <cstddef>

#include "lang/program.h"

namespace cldelta::reducer {

/// How many loops have no counter in a condition that ends them. Such a loop ends only if its data
/// is right, so a driver that computes the data wrongly may run it for ever.
std::size_t count_open_loops(const lang::Program& program);

}  // namespace cldelta::reducer
