#pragma once

#include <string>

#include "lang/builtins.h"
#include "lang/program.h"

namespace cldelta::lang {

/// The table's row for a call of a builtin; null for any other node, or a builtin outside the
/// table.
const Builtin* builtin_of(const Node& node);

/// Whether the node calls a builtin with this operation, at full precision.
bool is_call_of(const Node& node, Operation operation);

/// The extension that an `atom_` builtin needs for a target of this type, in local memory or else
/// in global.
std::string atomics_extension(Operation operation, Scalar target, bool is_local);

/// Whether any function calls a builtin whose result depends on the device's sub-groups.
bool uses_sub_groups(const Program& program);

}  // namespace cldelta::lang
