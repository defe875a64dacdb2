#pragma once

#include <optional>
#include <vector>

#include "reducer/editing/move.h"
#include "reducer/editing/subject.h"

namespace cldelta::reducer {

// Rewritings that both passes and remedies make.

/// The expression, with a conversion at its top spelled out if that may change its value.
NodePtr with_visible_conversion(const Subject& subject, const Node& expression);

/// The `break` and `continue` statements that belong to a loop or a switch.
Sites jumps_out_of(const Node& statement);

const Node& body_of_loop(const Node& loop);

/// The statements of a loop's start and of so many rounds of it, without their `break` or
/// `continue`.
Nodes unrolled(const Subject& subject, const Node& loop, std::uint64_t rounds);

/// Puts a function's body in the place of each of its calls. Nothing if it cannot be done.
std::optional<Move> inlined(const Subject& subject, const Node& function);

/// A new parameter of the kernel that has this value, and a reference to it.
std::pair<Input, NodePtr> new_input(const Subject& subject, const Type& type,
                                    const reference::Bits& bits);

/// A new parameter of the kernel that points to one zero of this type, in the type's address space.
Input new_buffer(const Subject& subject, const Type& element);

/// `*buffer`, for a parameter.
NodePtr first_element(const Subject& subject, const Node& parameter);

}  // namespace cldelta::reducer
