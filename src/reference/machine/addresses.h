#pragma once

#include <utility>
#include <vector>

#include "reference/checks/reporter.h"
#include "reference/memory/memory.h"

namespace cldelta::reference {

/// Makes up an address for each object whose pointer is read as a number, so that the number can
/// become that pointer again.
class Addresses {
 public:
  Addresses(const Memory& memory, Reporter& reporter) : memory_(memory), reporter_(reporter) {}

  /// A pointer as a number, which is a doubt.
  std::uint64_t expose(const ExecutionPoint& here, const Lane& pointer_lane);
  /// A pointer into the exposed object at that address; else the plain number.
  Lane recover_pointer(std::uint64_t address) const;
  bool has_exposed() const { return !exposed_.empty(); }

 private:
  const Memory& memory_;
  Reporter& reporter_;
  std::vector<std::pair<std::uint64_t, Pointer>> exposed_;
};

}  // namespace cldelta::reference
