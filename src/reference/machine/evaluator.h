#pragma once

#include <array>

#include "reference/checks/reporter.h"
#include "reference/machine/atomic_order.h"

namespace cldelta::reference {

/// Runs operators, casts and builtins through values/, which handles every uncertain operand and
/// every hazard. The interpreter's fast paths fall back on it.
class Evaluator {
 public:
  Evaluator(const Job& job, Reporter& reporter, const AtomicOrder& order)
      : job_(job), reporter_(reporter), order_(order) {}

  void evaluate(const ExecutionPoint& here);
  void call_builtin(const ExecutionPoint& here);

 private:
  const Job& job_;
  Reporter& reporter_;
  const AtomicOrder& order_;
  std::array<Lane, 48> builtin_arguments_;  ///< Three vectors of 16 at most.
};

}  // namespace cldelta::reference
