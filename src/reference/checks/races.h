#pragma once

#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// Finds data races. It alone knows what orders two accesses: they are by one work-item, or by two
/// of one group with a barrier on that memory between them. Each barrier starts an epoch, and each
/// object's AccessLog keeps the epochs of its accesses.
class RaceCheck {
 public:
  RaceCheck(const Job& job, Reporter& reporter) : job_(job), reporter_(reporter) {}

  void start_group(const Group& group);
  /// The whole group passes a barrier with these cl_mem_fence_flags.
  void pass_barrier(std::uint64_t flags);
  /// How many barriers have fenced global or local memory in this group.
  std::uint32_t phase(lang::AddressSpace space) const;

  /// Checks and records an access to an object that can race.
  void check(const MemoryAccess& access);

 private:
  void report(const MemoryAccess& access, const Race& race, bool is_same_group);

  const Job& job_;
  Reporter& reporter_;
  Accessor global_;
  Accessor local_;
  std::uint32_t first_global_epoch_ = 0;  ///< Of this group; so too the next.
  std::uint32_t first_local_epoch_ = 0;
};

}  // namespace cldelta::reference
