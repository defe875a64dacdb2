#pragma once

#include <vector>

#include "reference/code/context.h"

namespace cldelta::reference {

/// Calls one of the program's functions with arguments that have been evaluated.
Registers compile_call(Context& cx, const lang::Node& function,
                       const std::vector<Registers>& arguments, const lang::Node& node,
                       bool is_used);

/// The code that such a call runs: that of the context's function.
void compile_function_body(Context& cx);

}  // namespace cldelta::reference
