#pragma once

#include "generator/grow/statements.h"

// Growing the ways in which people give a variable its value, and change it. Each works on a new
// variable whose bound it follows step by step, and gives nothing if the scope has no use for it.
namespace cldelta::generator {

/// Compound assignments and increments of a signed or floating variable, by operands of any type.
Nodes grow_updates(Scope& scope, int depth);

/// A variable that gets its first value after its declaration: in each branch, in a chain of
/// assignments, or from a function through a pointer.
Nodes grow_late_value(Scope& scope, int depth);

/// Accesses that move their own pointer or index: `*p++`, `a[n++]`, `*--p`, `p[-1]`.
Nodes grow_cursor(Scope& scope, int depth);

}  // namespace cldelta::generator
