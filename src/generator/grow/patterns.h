#pragma once

#include <optional>

#include "generator/grow/values.h"

// Small random expressions over two operands and a few related constants, each of which stands
// several times. An optimizer's rewrite rules match only such code: `(x & c) + (x & ~c)`.
namespace cldelta::generator {

/// A pattern with the type of its operands, which is unsigned or floating. It is defined for all
/// their values, and a float is computed alike by every device.
Term spell_pattern(Scope& scope, const Term& first, const Term& second, int depth);

/// A pattern over grown leaves; nothing if the need or the palette rules it out.
std::optional<Value> grow_pattern(Scope& scope, const Type& type, const Bound& need, int depth);

/// A condition that tests the same leaves twice.
Term grow_pattern_condition(Scope& scope);

}  // namespace cldelta::generator
