#pragma once

#include "reference/machine/accesses.h"
#include "reference/machine/fork_choices.h"

namespace cldelta::reference {

/// The instructions for atomic operations and fences.
class Atomics {
 public:
  Atomics(const Job& job, Reporter& reporter, RaceCheck& races, AtomicOrder& order,
          Accesses& accesses, ForkChoices& choices)
      : job_(job),
        reporter_(reporter),
        races_(races),
        order_(order),
        accesses_(accesses),
        choices_(choices) {}

  void perform(const ExecutionPoint& here);
  void fence(const ExecutionPoint& here);
  /// The memory_scope in a register.
  Scope scope_in(const ExecutionPoint& here, Register scope);

 private:
  /// What an operation does to its location, in the type that it does it in.
  struct Update {
    std::optional<AtomicOp> op;  ///< None if it only reads.
    lang::Scalar type{};
    Lane operand;
    Lane stored;
  };

  MemoryOrder order_in(const ExecutionPoint& here, Register order, bool may_acquire,
                       bool may_release);
  /// Also sets the register that says whether it succeeded.
  Update exchange_if_equal(const ExecutionPoint& here, const AtomicPlan& plan, const Lane& old);
  void apply(const ExecutionPoint& here, const Location& at, const Lane& old, Update update);
  void count_poll(const ExecutionPoint& here, const Location& at, bool changes_memory);

  const Job& job_;
  Reporter& reporter_;
  RaceCheck& races_;
  AtomicOrder& order_;
  Accesses& accesses_;
  ForkChoices& choices_;
  std::array<std::uint32_t, 3> polled_{};  ///< Work-item, object and offset.
  std::uint32_t polls_ = 0;
};

}  // namespace cldelta::reference
