#pragma once

#include <optional>

#include "generator/grow/values.h"

// Growing arrays, structs and unions. Every number in one has its type's usual bound, and the
// members of a union are integers that fill it, so that any of them can be read at any time.
namespace cldelta::generator {

/// The Record of a struct or union type, whether new or not.
NodePtr find_record(const Draft& draft, const Type& type);

/// A struct or union, declared anew or used again. `depth` limits its nesting.
Type grow_record_type(Scope& scope, int depth);

/// The initializer of an object of any type but a pointer's. It may leave parts to be zero. With a
/// negative depth it holds only literals.
NodePtr grow_initializer(Scope& scope, const Type& type, int depth);

/// A struct or union of the type: a variable, a compound literal, or the result of a new function.
Term grow_record_value(Scope& scope, const Type& type, int depth);

/// New data at file scope in constant memory, which suits a value of the type; nothing if a device
/// might have no room for it.
std::optional<Source> grow_table(Scope& scope, const Type& type);

}  // namespace cldelta::generator
