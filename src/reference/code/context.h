#pragma once

#include <vector>

#include "reference/code/analysis.h"
#include "reference/code/loads_and_stores.h"
#include "reference/code/loop_counters.h"
#include "reference/code/scopes.h"

namespace cldelta::reference {

/// Where a `break` or a `continue` goes.
struct JumpTarget {
  Label label{};
  std::size_t scope_depth = 0;
};

/// What the functions that walk the tree work with, inside one function or at file scope.
struct Context {
  const lang::NodeIndex& index;
  const CompileSettings& settings;
  const Sizes& sizes;
  Emitter& emitter;
  Operators& operators;
  LoadsAndStores& memory;
  Functions& functions;

  const lang::Node* function;  ///< Null at file scope.
  const Analysis& analysis;
  Scopes scopes;
  LoopCounters loops;
  const RetryLoop* retry_loop = nullptr;  ///< The one that is being compiled.
  Register retry_operand = 0;
  std::vector<JumpTarget> break_targets;
  std::vector<JumpTarget> continue_targets;
};

}  // namespace cldelta::reference
