#pragma once

#include "reference/code/context.h"

namespace cldelta::reference {

/// Evaluates a BuiltinCall. Throws a Refusal for a builtin or an overload that the reference does
/// not run.
Registers compile_builtin_call(Context& cx, const lang::Node& node, bool is_used);

}  // namespace cldelta::reference
