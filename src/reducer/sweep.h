#pragma once

#include <string_view>
#include <unordered_set>

#include "reducer/move.h"
#include "reducer/syntax.h"

namespace cldelta::reducer {

/// A move for each thing that plainly does nothing: an unused declaration, a variable that is only
/// written, a statement without effect, needless braces. A move's first edit is of that thing.
Moves find_litter(const Syntax& syntax, lang::Builder& builder, std::string_view kernel);

/// Removes litter until none is left but that in `spared`. What was litter before a move is spared:
/// it may be there because the failure needs it.
lang::Program sweep(lang::Program program, std::string_view kernel,
                    const std::unordered_set<NodeId>& spared);

}  // namespace cldelta::reducer
