#pragma once

#include "generator/grow/scope.h"

namespace cldelta::generator {

/// Where a work-item can have elements to itself, outside its private memory.
enum class Memory : std::uint8_t { buffer, local, program_scope };

/// One that the palette has.
Memory draw_memory(Scope& scope);

/// In the kernel: declares a pointer to the work-item's own elements, which all have values, and
/// adds it to the scope. They are in a buffer if that other memory might not have room for them.
Source grow_own_memory(Scope& scope, const Type& element, Memory memory, Nodes& statements);

}  // namespace cldelta::generator
