#pragma once

#include "reference/code/context.h"

namespace cldelta::reference {

/// Gives a place its first value, from an expression, a string or a list.
void compile_initializer(Context& cx, const Place& place, const lang::Node& initializer);

}  // namespace cldelta::reference
