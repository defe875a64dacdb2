#pragma once

#include <optional>

#include "reducer/editing/move.h"
#include "reducer/editing/subject.h"

namespace cldelta::reducer {

/// Makes every `half` a `float`: in types, in literals, and in the names of builtins. Nothing if
/// there is none.
std::optional<Move> with_float_for_half(const Subject& subject);

}  // namespace cldelta::reducer
