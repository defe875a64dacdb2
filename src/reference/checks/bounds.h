#pragma once

#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// Whether an access is inside its pointer's bounds and its object's life, is aligned, and writes
/// no constant. Every access is asked this.
inline bool is_valid(const MemoryAccess& access) {
  const auto& [here, object, pointer, size, kind] = access;
  const bool is_aligned = ((pointer.offset | object.alignment) & (here.site.alignment - 1)) == 0;
  return pointer.covers(size) && pointer.life == object.life && is_aligned &&
         !(modifies(kind) && object.is_read_only && !here.site.initializes);
}

/// Says why an access is not valid. If that fault is overlooked, returns whether the access must be
/// left out.
bool report_bad_access(Reporter& reporter, const MemoryAccess& access);

/// For an access through a value that points to no object.
void report_bad_address(Reporter& reporter, const ExecutionPoint& here, const Lane& address,
                        AccessKind kind);

}  // namespace cldelta::reference
