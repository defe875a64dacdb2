#pragma once

#include "generator/grow/statements.h"

// Growing statements that reach the scope's objects through pointers. Each function gives nothing
// if the scope has no object that suits it.
namespace cldelta::generator {

/// The pointer type with a generic target, unless it points into constant memory.
Type generic_if_possible(const Type& pointer);

/// Points at one of two objects, and goes on through the pointer.
Nodes grow_aliasing(Scope& scope, int depth);

/// Stores through a pointer that is itself behind a pointer, in an array or a struct, returned by
/// a function, exchanged with another, or perhaps null.
Nodes grow_indirection(Scope& scope, int depth);

/// A loop that steps a pointer through an array, up or down.
Nodes grow_pointer_walk(Scope& scope, int depth);

/// Reads and writes single bytes of an integer, between accesses to the whole.
Nodes grow_byte_access(Scope& scope, int depth);

/// Reads and writes the lanes of a vector through a pointer to scalars, at computed places.
Nodes grow_lane_access(Scope& scope, int depth);

/// Makes a pointer generic, and gets it back by a cast or by `to_global` and its kin.
Nodes grow_named_space(Scope& scope, int depth);

}  // namespace cldelta::generator
