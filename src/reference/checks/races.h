#pragma once

#include <span>
#include <unordered_map>

#include "reference/checks/happens_before.h"
#include "reference/checks/reporter.h"

namespace cldelta::reference {

/// How one fence or atomic operation takes part in synchronization.
struct Ordering {
  MemoryOrder order = MemoryOrder::relaxed;
  Scope scope = Scope::device;

  bool releases() const { return order >= MemoryOrder::release; }
  bool acquires() const { return order != MemoryOrder::relaxed && order != MemoryOrder::release; }
};

/// Finds data races. It alone knows what orders two accesses: they are by one work-item; or by two
/// of one group or sub-group, with a barrier on that memory between them; or a release follows the
/// first and an acquisition that reads from it precedes the second, each with a scope that holds
/// both work-items. The last depends on the schedule, so relying on it is a doubt.
class RaceCheck {
 public:
  RaceCheck(const Job& job, Reporter& reporter) : job_(job), reporter_(reporter) {}

  void start_group(const Group& group);
  /// All of a group, or of a sub-group, pass a barrier with these cl_mem_fence_flags.
  void pass_barrier(std::span<WorkItem> items, Scope party, std::uint64_t flags, Scope scope);
  void fence(WorkItem& item, std::uint64_t flags, Ordering ordering);
  /// After the access of an atomic operation.
  void synchronize(WorkItem& item, const Object& object, std::uint64_t location, AtomicOp op,
                   Ordering ordering);
  /// Keeps the time ahead of the accesses that come from the other's logs.
  void absorb(const RaceCheck& later) { now_ = std::max(now_, later.now_); }
  /// How many barriers have fenced global or local memory in this group.
  std::uint32_t phase(lang::AddressSpace space) const {
    return phases_[space == lang::AddressSpace::global];
  }
  /// Checks and records an access to an object that can race. Returns whether it races.
  bool check(const MemoryAccess& access);
  /// The same for most plain loads and stores. False if the access needs check().
  template <AccessKind Kind>
  bool admits(const MemoryAccess& access) const {
    const WorkItem& item = access.here.item;
    Object& object = access.object;
    const Fenced memory =
        object.space == lang::AddressSpace::local ? Fenced::local : Fenced::global;
    return !item.sub_group && !(object.is_restricted && job_.code.traits.pauses) &&
           object.log.admits<Kind>(access.span().offset, access.size,
                                   {item.number, now_, group_[static_cast<std::size_t>(memory)]},
                                   access.here.instruction.site);
  }

 private:
  /// What an atomic location passes on, for one kind of memory, to those within one Scope.
  struct Released {
    History history{};
    std::uint32_t party = 0;  ///< The first work-item of the group or sub-group.
  };

  Accessor accessor_of(const WorkItem& item, Fenced memory) const;
  History release(const WorkItem& item, Fenced memory);
  bool check_unordered(const MemoryAccess& access, const Accessor& accessor, Fenced memory);
  void report(const MemoryAccess& access, const Race& race, Scope shared);

  const Job& job_;
  Reporter& reporter_;
  std::uint32_t now_ = 0;
  std::array<Peers, fenced_kinds> group_;
  std::array<std::uint32_t, fenced_kinds> phases_{};
  HappensBefore happens_before_;
  std::unordered_map<std::uint64_t, std::array<std::array<Released, 4>, 2>> released_;
};

}  // namespace cldelta::reference
