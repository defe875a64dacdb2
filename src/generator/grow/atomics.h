#pragma once

#include "generator/grow/scope.h"

namespace cldelta::generator {

/// Where all work-items of the kernel pass: new memory, and an atomic builtin of OpenCL 1.x or of
/// C11 that works on it, contended or not.
Nodes grow_atomic_use(Scope& scope, const Overload& overload);

}  // namespace cldelta::generator
