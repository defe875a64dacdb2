#pragma once

#include "generator/grow/scope.h"

// Growing calls of work-group and sub-group functions. Each is defined for sub-groups of any size.
namespace cldelta::generator {

/// `get_sub_group_size()`, or one of its kin.
Term sub_group_query(Draft& draft, Operation query);

/// In a converged scope: a call of one such function, and a use of its result. Nothing if the one
/// that is drawn does not suit the scope.
Nodes grow_collective(Scope& scope);

}  // namespace cldelta::generator
