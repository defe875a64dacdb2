#pragma once

#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// Holds an access to the promises of the restrict pointers that its work-item has in scope.
void check_restrict(Reporter& reporter, const MemoryAccess& access);

}  // namespace cldelta::reference
