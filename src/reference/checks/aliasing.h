#pragma once

#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// Holds an access to C's rules on effective types, and notes the type that a store leaves. Only
/// for a Memory that tracks types.
void check_aliasing(Reporter& reporter, const MemoryAccess& access);

/// For a cast of a pointer into the object. Compilers take members of unrelated structs for
/// different objects, whatever casts lay between, so seeing one object as two is a doubt.
void check_record_cast(Reporter& reporter, const ExecutionPoint& here, const lang::Layout& layout,
                       Object& object);

}  // namespace cldelta::reference
