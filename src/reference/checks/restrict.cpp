#include "reference/checks/restrict.h"

#include <fmt/core.h>

namespace cldelta::reference {

void check_restrict(Reporter& reporter, const MemoryAccess& access) {
  const lang::Node* broken =
      access.here.item.restrictions.access(access.pointer, access.size, modifies(access.kind));
  if (!broken) return;
  reporter.fault(access.here, FaultKind::restrict_violation,
                 fmt::format("{}, which is modified, and is reached both through the restrict "
                             "pointer `{}` and through another",
                             describe_access(access), name_of(*broken)),
                 &access.object);
}

}  // namespace cldelta::reference
