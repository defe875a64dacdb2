#pragma once

#include <string_view>
#include <unordered_set>

#include "reducer/editing/move.h"
#include "reducer/editing/syntax.h"

namespace cldelta::reducer {

/// A move for each thing that plainly does nothing: an unused declaration, a variable that is only
/// written, a statement without effect, needless braces. A move's first edit is of that thing.
Moves find_dead_code(const Syntax& syntax, lang::Builder& builder, std::string_view kernel);

/// Removes dead code until none is left but that in `spared`. What was dead before a move is
/// spared: it may be there because the failure needs it.
lang::Program remove_dead_code(lang::Program program, std::string_view kernel,
                               const std::unordered_set<NodeId>& spared);

}  // namespace cldelta::reducer
