#pragma once

#include <optional>

#include "generator/grow/scope.h"

// Growing expressions. None has a side effect or undefined behaviour, as far as bounds can tell.
// `depth` is how many operations may yet be stacked; at 0 comes a leaf.
namespace cldelta::generator {

struct Value {
  Term term;
  Bound bound;
};

/// A value of exactly that scalar or vector type, which meets the need.
Value grow_value(Scope& scope, const Type& type, const Bound& need, int depth);
/// The same with the type's usual bound.
Term grow_term(Scope& scope, const Type& type, int depth);

/// A variable, an element, a member, an input, a work-item's id or a literal.
Value grow_leaf(Scope& scope, const Type& type, const Bound& need);
/// Such a leaf that is no literal, if any can be had.
Value grow_variable(Scope& scope, const Type& type, const Bound& need);
Value grow_literal(Scope& scope, const Type& type, const Bound& need);

/// A scalar integer to branch on.
Term grow_condition(Scope& scope, int depth);
/// A comparison of two values of that type.
Term grow_comparison(Scope& scope, const Type& operands, int depth);
/// An integer from 0 to `length` - 1.
Term grow_index(Scope& scope, std::uint64_t length, int depth);
/// A whole number that is neither 0 nor -1.
Term grow_divisor(Scope& scope, const Type& type, int depth);
/// A count for shifting that type by; any is defined.
Term grow_shift_count(Scope& scope, const Type& shifted, int depth);

/// An operator on grown operands; nothing if the type, the need or the palette rules it out.
std::optional<Value> grow_binary(Scope& scope, BinaryOp op, const Type& type, const Bound& need,
                                 int depth);
/// A pattern that optimizers look for, such as a rotate or a carry, spelled out.
std::optional<Value> grow_idiom(Scope& scope, const Type& type, const Bound& need, int depth);
/// A call of a builtin, or of a helper function, which it may make.
std::optional<Value> grow_builtin_call(Scope& scope, const Type& type, const Bound& need,
                                       int depth);
std::optional<Value> grow_helper_call(Scope& scope, const Type& type, const Bound& need, int depth);
/// A value of another type, by `convert_` in any of its forms, or by `as_`.
std::optional<Value> grow_conversion(Scope& scope, const Type& type, const Bound& need, int depth);
std::optional<Value> grow_reinterpretation(Scope& scope, const Type& type, const Bound& need,
                                           int depth);

/// Any value brought to the type and the need, by swizzles, conversions and masks. A float must be
/// of the grade that is needed, or finite.
Value adapt(Scope& scope, Value value, const Type& type, const Bound& need);

/// Some lanes of a vector, in any order; or a half of it. Without repeats if `distinct`.
Term pick_lanes(Scope& scope, const Term& vector, unsigned count, bool distinct);

/// An l-value of one of the elements behind a pointer.
Term pick_element(Scope& scope, const Source& pointer, int depth);
/// The last two arguments of a vload or a vstore.
Nodes vector_address(Scope& scope, const NodePtr& offset, const NodePtr& pointer, bool loads);
/// An l-value of one of the source's scalars or vectors.
Value pick_part(Scope& scope, const Source& source, int depth);

/// The depth for an operand of an operation at `depth`.
int operand_depth(Scope& scope, int depth);

}  // namespace cldelta::generator
