#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lang/program.h"
#include "reference/code/emitter.h"

namespace cldelta::reference {

/// How a function is called.
struct Callee {
  Label entry{};
  std::vector<Registers> parameters;
  Registers result;  ///< For a struct, the address that the caller wants it at.
};

/// The functions that a kernel reaches, which are the only ones to be compiled.
class Functions {
 public:
  Functions(const lang::Program& program, Emitter& emitter);

  /// The first use of a function adds it to those reached.
  const Callee& callee(const lang::Node& function);
  /// In the order of their first use, so the kernel is first.
  const std::vector<const lang::Node*>& reached() const { return reached_; }
  /// Whether the node itself, or the function that it calls, may wait for the group.
  bool pauses(const lang::Node& node) const;

 private:
  Emitter& emitter_;
  std::unordered_set<lang::NodeId> pausing_functions_;
  std::unordered_map<lang::NodeId, Callee> callees_;
  std::vector<const lang::Node*> reached_;
};

}  // namespace cldelta::reference
