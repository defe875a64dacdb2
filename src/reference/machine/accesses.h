#pragma once

#include <vector>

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
  /// Reads a lane of the instruction's type.
  Lane load_lane(const ExecutionPoint& here, const Location& at);

  // The instructions of these names; write_aggregate is Op::copy and Op::clear.
  void load(const ExecutionPoint& here);
  void store(const ExecutionPoint& here);
  void write_aggregate(const ExecutionPoint& here);
  void blur(const ExecutionPoint& here);

  /// From now on, keeps a list of the writes to the case's buffers.
  void begin_replay();
  std::vector<Write> take_writes() { return std::move(writes_); }

 private:
  /// The checks that most kernels never need.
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
  bool is_replay_ = false;
  bool watches_all_ = memory_.tracks_types();
  std::vector<Write> writes_;
};

}  // namespace cldelta::reference
