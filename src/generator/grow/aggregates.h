#pragma once

#include <optional>

#include "generator/grow/values.h"

// Growing arrays, structs and unions. Every number in one has its type's usual bound, and the
// members of a union are integers that fill it, so that any of them can be read at any time.
namespace cldelta::generator {

/// The Record of a struct or union type, whether new or not.
NodePtr find_record(const Draft& draft, const Type& type);

/// Declares a struct or union under a new name, for its maker alone to use.
Type declare_record(Draft& draft, lang::Record form, Nodes fields);

/// Declares an enum with one enumerator, whose value is a natural int, and refers to that.
Term declare_enumerator(Draft& draft, std::uint64_t bits);

/// A struct or union, declared anew or used again. `depth` limits its nesting.
Type grow_record_type(Scope& scope, int depth);

/// A scalar or a vector or, at times, a struct or union.
Type draw_element_type(Scope& scope);

/// The initializer of an object of any type but a pointer's. It may leave parts to be zero. With a
/// negative depth it holds only literals.
NodePtr grow_initializer(Scope& scope, const Type& type, int depth);

/// An l-value of a struct or union of the type: the source, an element or a member, at any depth.
/// Nothing if it has none.
std::optional<Term> pick_record(Scope& scope, const Source& source, const Type& type);

/// A struct or union of the type: an object in any address space, a compound literal, one of two,
/// or the result of a new function.
Term grow_record_value(Scope& scope, const Type& type, int depth);

/// New read-only data, at file scope or in the kernel, which suits a value of the type; nothing if
/// a device might have no room for it.
std::optional<Source> grow_table(Scope& scope, const Type& type);

NodePtr string_literal(Scope& scope, const std::string& text);

}  // namespace cldelta::generator
