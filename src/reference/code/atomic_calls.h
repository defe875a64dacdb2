#pragma once

#include "reference/code/context.h"

namespace cldelta::reference {

/// A call of an atomic function, of OpenCL C 1.x or of C11, whose arguments have been evaluated.
Registers compile_atomic_call(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                              const std::vector<Registers>& arguments, bool is_used);

}  // namespace cldelta::reference
