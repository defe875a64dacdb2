#pragma once

#include <optional>

#include "oracle/examine.h"
#include "reducer/editing/move.h"

namespace cldelta::reducer {

/// A move that may cure the fault that other moves brought into a case: a longer buffer for an
/// access past its end, an initializer for a variable that is now read first.
std::optional<Move> repair_for(const oracle::Examined& examined);

}  // namespace cldelta::reducer
