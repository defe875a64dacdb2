#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <vector>

#include "lang/program.h"

namespace cldelta::lang {

/// What a value may be computed from.
struct Origins {
  /// By position: the kernel's values, and its buffers and images by their contents.
  std::set<std::uint32_t> parameters;
  bool local_ids = false;   ///< Ids within a group or a sub-group.
  bool global_ids = false;  ///< Ids that differ between groups.
  bool sizes = false;       ///< Those of the launch.
  bool counters = false;    ///< Integer variables that are stepped.

  bool varies() const { return local_ids || global_ids || counters; }
  /// Whether that added anything.
  bool add(const Origins& other);
};

/// Where a kernel's values come from, whatever the order of its statements and whichever of them
/// run. It guides guesses; it proves nothing. The program's nodes must outlive it.
class KernelFlow {
 public:
  KernelFlow(const Program& program, const Node& kernel);

  const Node& kernel() const { return kernel_; }
  const NodeIndex& index() const { return index_; }
  /// Those of the kernel and of the functions that it calls, parents first.
  const std::vector<const Node*>& nodes() const { return nodes_; }

  /// Of an expression's value. A pointer's are those of its offset.
  Origins value_of(const Node& expression) const;
  /// Of the address that an l-value, a read, a store or a builtin's pointers refer to.
  Origins address_of(const Node& access) const;
  /// Of all that the operation takes: addresses and operands.
  Origins inputs_of(const Node& operation) const;
  /// Of the conditions of the branches and loops around a node, in its function.
  Origins conditions_around(const Node& node) const;
  /// Of the conditions and addresses under which the variables that an operation reads are
  /// assigned, for those that have no initializer.
  Origins initialization_of(const Node& operation) const;
  bool is_counter(NodeId variable) const { return counters_.contains(variable); }

 private:
  /// A variable, a parameter, a function's result, or with `true` the buffer behind a parameter.
  using Object = std::pair<NodeId, bool>;
  struct Flow {
    Origins origins;
    std::set<Object> targets;  ///< What it may point to.
    bool add(const Flow& other);
  };

  bool propagate(const Node& node);
  bool store(const Node& lvalue, const Flow& value);
  void add_value(const Node& expression, Flow& into) const;
  void add_result(const Node& builtin_call, Flow& into) const;
  void add_held(const std::set<Object>& objects, Flow& into) const;
  Flow flow_of(const Node& expression) const;
  /// The objects that it may be, and where its address comes from.
  Flow place_of(const Node& lvalue) const;

  const Node& kernel_;
  NodeIndex index_;
  std::vector<const Node*> nodes_;
  std::set<NodeId> counters_;
  std::unordered_map<NodeId, Flow> variables_;
  std::unordered_map<NodeId, Flow> buffers_;
};

/// The condition of a branch, a loop, a switch or a `?:`; null for any other node.
const Node* condition_of(const Node& node);

}  // namespace cldelta::lang
