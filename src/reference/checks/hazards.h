#pragma once

#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// Reports what an operation ran into: overflow, division by zero, or an infinity or NaN that the
/// options rule out. The operands must still be in their registers. Returns whether it is a fault.
bool report_hazards(Reporter& reporter, const ExecutionPoint& here, const Evaluation& evaluation);

}  // namespace cldelta::reference
