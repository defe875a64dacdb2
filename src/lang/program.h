#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lang/node.h"

namespace cldelta::lang {

/// A translation unit. Cheap to copy. No two of its nodes have one id.
struct Program {
  Nodes declarations;
  unsigned address_bits = 64;  ///< Of the target that it was typed for.
};

/// Calls `visit(const Node&)` on a node and on all below it, parents first.
template <class Visit>
void walk(const Node& node, Visit&& visit) {
  visit(node);
  for (const NodePtr& child : node.children) walk(*child, visit);
}

template <class Visit>
void walk(const Program& program, Visit&& visit) {
  for (const NodePtr& declaration : program.declarations) walk(*declaration, visit);
}

/// Whether `test(const Node&)` holds for the node or for one below it.
template <class Test>
bool contains(const Node& node, Test&& test) {
  if (test(node)) return true;
  for (const NodePtr& child : node.children)
    if (contains(*child, test)) return true;
  return false;
}

/// One more than the highest id in use.
NodeId next_free_id(const Program& program);

/// The type of size_t.
Type size_type(const Program& program);

/// The function of that name, or null.
const Node* find_function(const Program& program, std::string_view name);
std::span<const NodePtr> parameters_of(const Node& function);
/// A Block, or Empty for a function that is only declared.
const Node& body_of(const Node& function);

/// Finds a program's nodes, and their parents, by id. The program's nodes must outlive it.
class NodeIndex {
 public:
  explicit NodeIndex(const Program& program);

  /// Null if the program has no such node.
  const Node* find(NodeId id) const;
  const Node& at(NodeId id) const { return *places_.at(id).node; }
  /// Null for a declaration at file scope.
  const Node* parent(const Node& node) const { return places_.at(node.id).parent; }
  /// The file-scope declaration that holds the node, or is it.
  const Node& declaration_around(const Node& node) const;
  /// Every node, parents first, in the order of the source.
  const std::vector<const Node*>& nodes() const { return nodes_; }

 private:
  struct Place {
    const Node* node;
    const Node* parent;
  };
  void add(const Node& node, const Node* parent);

  std::unordered_map<NodeId, Place> places_;
  std::vector<const Node*> nodes_;
};

}  // namespace cldelta::lang
