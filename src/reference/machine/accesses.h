#pragma once

#include <vector>

#include "reference/checks/bounds.h"
#include "reference/checks/pending_copies.h"
#include "reference/checks/races.h"
#include "reference/machine/addresses.h"
#include "reference/machine/atomic_order.h"
#include "reference/memory/fragments.h"
#include "reference/memory/memory.h"

namespace cldelta::reference {

/// Bytes of one of the case's buffers.
struct Write {
  cases::BufferId buffer{};
  Span span;
};

/// The way to memory. Every access goes through locate(), which shows it to each check in turn, so
/// a new kind of access gets them all by calling that.
class Accesses {
 public:
  Accesses(const Job& job, Memory& memory, Reporter& reporter, RaceCheck& races,
           PendingCopies& copies, AtomicOrder& order, Addresses& addresses)
      : job_(job),
        memory_(memory),
        reporter_(reporter),
        races_(races),
        copies_(copies),
        order_(order),
        addresses_(addresses) {}

  Location locate(const ExecutionPoint& here, const Pointer& pointer, std::uint32_t size,
                  AccessKind kind);
  /// For the site's extent, at the pointer in register `a` plus `displacement`.
  Location locate(const ExecutionPoint& here, std::uint32_t displacement, AccessKind kind);
  /// As locate(), for a work-item that is not watched, but without the aliasing rules. It gives no
  /// object where a check may have something to say; the access is then still to be made.
  template <AccessKind Kind>
  Location locate_quietly(const ExecutionPoint& here, const Pointer& pointer, std::uint32_t size) {
    Object& object = memory_[pointer.object];
    const MemoryAccess access{here, object, pointer, size, Kind};
    if (!is_valid(access) || here.item.restrictions.covers(pointer.object)) return {};
    if (object.space != lang::AddressSpace::private_) {
      if (here.site.initializes || (object.can_race && !races_.admits<Kind>(access))) return {};
      if (object.space != lang::AddressSpace::local) note_usage(access);
    }
    return {&object, pointer.object, access.span().offset};
  }
  /// Whether all its accesses need checks that most never do.
  bool is_watched(const WorkItem& item) const {
    return is_replay_ || item.order.is_watching() || !copies_.empty();
  }
  bool tracks_types() const { return memory_.tracks_types(); }
  /// Reads a lane of the instruction's type.
  Lane load_lane(const ExecutionPoint& here, const Location& at);

  // The instructions of these names; write_aggregate is Op::copy and Op::clear.
  void load(const ExecutionPoint& here);
  void store(const ExecutionPoint& here);
  void write_aggregate(const ExecutionPoint& here);
  void blur(const ExecutionPoint& here);

  /// Whether global memory has changed where no AccessLog shows it.
  bool has_unlogged_write() const { return has_unlogged_write_; }

  /// From now on, keeps a list of the writes to the case's buffers.
  void begin_replay();
  std::vector<Write> take_writes() { return std::move(writes_); }

 private:
  static void note_usage(const MemoryAccess& access) {
    Usage& usage = access.object.usage;
    const auto [offset, size] = access.span();
    if (offset < usage.begin) usage.begin = offset;
    if (offset + size > usage.end) usage.end = offset + size;
    if (access.kind != AccessKind::write) usage.read = true;
    if (modifies(access.kind)) usage.written = true;
  }
  void watch(const MemoryAccess& access);
  /// A store that races is harmless only if it changes nothing.
  void weigh_racing_store(const ExecutionPoint& here, const Location& at);
  void note_write(const Object& object, Span span);

  const Job& job_;
  Memory& memory_;
  Reporter& reporter_;
  RaceCheck& races_;
  PendingCopies& copies_;
  AtomicOrder& order_;
  Addresses& addresses_;
  Fragments fragments_;
  bool has_unlogged_write_ = false;
  bool is_replay_ = false;
  std::vector<Write> writes_;
};

}  // namespace cldelta::reference
