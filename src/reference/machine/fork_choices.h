#pragma once

#include <map>

#include "reference/checks/reporter.h"
#include "reference/machine/atomic_order.h"
#include "reference/machine/fork.h"

namespace cldelta::reference {

/// Chooses the way where an uncertain value decides the path. The first run takes the nominal way
/// and notes the fork; a replay follows a Route. A fork that cannot be explored is a doubt.
class ForkChoices {
 public:
  ForkChoices(const Job& job, Run& run, Reporter& reporter, const AtomicOrder& order)
      : unit_(unit_of(job.code.traits)), run_(run), reporter_(reporter), order_(order) {}

  /// Whether the uncertain condition in register `a` counts as true.
  bool decide(const ExecutionPoint& here);
  /// For Op::settle: makes register `out` certain if it has only a few possible values.
  void settle(const ExecutionPoint& here);
  /// One value for a register that must have just one, such as an index.
  std::uint64_t pin(const ExecutionPoint& here, Register from, lang::Scalar type);

  void absorb(ForkChoices& later) {
    run_.forks += later.run_.forks;
    forks_.merge(later.forks_);
  }

  /// The route must last as long as the replay.
  void begin_replay(Route& route) { route_ = &route; }
  /// The first fork of each unit that had any, by the number of its work-item or group.
  const std::map<std::uint32_t, Fork>& first_forks() const { return forks_; }

 private:
  std::uint64_t fork(const ExecutionPoint& here, Fork fork);

  Unit unit_;
  Run& run_;
  Reporter& reporter_;
  const AtomicOrder& order_;
  std::map<std::uint32_t, Fork> forks_;
  Route* route_ = nullptr;
};

}  // namespace cldelta::reference
