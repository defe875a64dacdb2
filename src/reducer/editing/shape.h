#pragma once

#include "lang/program.h"

namespace cldelta::reducer {

/// Whether each node has the children that its form calls for, and each name a declaration. Moves
/// that are sound apart can break that together, and such a tree cannot even be printed.
bool is_well_shaped(const lang::Program& program);

}  // namespace cldelta::reducer
