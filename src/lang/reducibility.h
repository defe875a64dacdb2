#pragma once

#include "lang/node.h"

namespace cldelta::lang {

/// Whether every cycle of a function's control flow is entered at one place only.
bool is_reducible(const Node& function);

}  // namespace cldelta::lang
