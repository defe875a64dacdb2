#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "reducer/editing/syntax.h"

// Types as the source spells them.
namespace cldelta::reducer {

/// The type that the node's text holds: of a declaration, a cast, a `sizeof`. Else null.
const Type* spelled_type(const Node& node);

/// The node with another type in its text.
NodePtr respelled(const Node& node, Type type);

/// Gives a new type for one that it applies to.
using TypeChange = std::function<std::optional<Type>(const Type&)>;

/// For scalars and vectors of one scalar type.
TypeChange swapping_scalar(lang::Scalar from, lang::Scalar to);

/// The type with the change made at its outermost level that takes it, under any pointers and
/// arrays, and with its qualifiers and address space kept. Nothing if no level takes it.
std::optional<Type> changed_type(const Type& type, const TypeChange& change);

/// Makes the change wherever the program spells a type.
std::vector<Edit> change_types(const Syntax& syntax, const TypeChange& change);

/// What initializes a Variable, or a Field in each list that reaches it.
Sites initializers_of(const Syntax& syntax, const Node& declaration);

}  // namespace cldelta::reducer
