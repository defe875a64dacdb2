#pragma once

#include <unordered_set>

#include "lang/program.h"
#include "reference/code/retry_loops.h"

namespace cldelta::reference {

/// What the compiler must know about a function before it compiles it.
struct Analysis {
  /// Scalar, vector and pointer variables that cannot live in registers.
  std::unordered_set<lang::NodeId> in_memory;
  /// Operations whose unordered operands may touch one location, to be checked as they run.
  std::unordered_set<lang::NodeId> order_checked;
  /// Loads of bytes, vloadn among them, whose value is only stored again.
  std::unordered_set<lang::NodeId> byte_copies;
  std::unordered_set<lang::NodeId> copied_into;  ///< The variables that take such a value.
  std::vector<RetryLoop> retry_loops;
  bool has_labels = false;  ///< Of any kind, so an initializer can be jumped over.
};

Analysis analyze(const lang::Node& function);

/// Whether a variable's initializer names the variable.
bool mentions_itself(const lang::Node& variable);

/// Whether the node calls a builtin that work-items reach together.
bool is_collective(const lang::Node& node);

/// The functions that hold such a node, or call one that does.
std::unordered_set<lang::NodeId> pausing_functions(const lang::Program& program);

}  // namespace cldelta::reference
