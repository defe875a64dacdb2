#pragma once

#include "reference/memory/object.h"
#include "reference/memory/pointer.h"
#include "reference/state/work_item.h"

namespace cldelta::reference {

/// One access to one object, as each check of memory sees it.
struct MemoryAccess {
  const ExecutionPoint& here;
  Object& object;
  const Pointer& pointer;
  std::uint32_t size;
  AccessKind kind;

  /// Means nothing until the access is known to lie inside the object.
  Span span() const { return {static_cast<std::uint32_t>(pointer.offset), size}; }
};

}  // namespace cldelta::reference
