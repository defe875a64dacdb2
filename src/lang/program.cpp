#include "lang/program.h"

#include <algorithm>

namespace cldelta::lang {

NodeId next_free_id(const Program& program) {
  NodeId highest = NodeId::none;
  // A typedef that is gone may still be named by types, and its id must not come back.
  walk(program, [&](const Node& node) {
    highest = std::max(highest, node.id);
    for (const Type* type = &node.type; type; type = type->element.get())
      highest = std::max(highest, type->alias);
  });
  return NodeId{static_cast<std::uint32_t>(highest) + 1};
}

Type size_type(const Program& program) {
  Type type = numeric_type(integer_scalar(program.address_bits / 8, false));
  type.builtin_name = BuiltinName::size_t_;
  return type;
}

const Node* find_function(const Program& program, std::string_view name) {
  for (const NodePtr& declaration : program.declarations)
    if (declaration->is<Function>() && name_of(*declaration) == name) return declaration.get();
  return nullptr;
}

std::span<const NodePtr> parameters_of(const Node& function) {
  return std::span(function.children).first(function.children.size() - 1);
}

const Node& body_of(const Node& function) { return *function.children.back(); }

NodeIndex::NodeIndex(const Program& program) {
  for (const NodePtr& declaration : program.declarations) add(*declaration, nullptr);
}

void NodeIndex::add(const Node& node, const Node* parent) {
  places_.emplace(node.id, Place{&node, parent});
  nodes_.push_back(&node);
  for (const NodePtr& child : node.children) add(*child, &node);
}

const Node* NodeIndex::find(NodeId id) const {
  const auto found = places_.find(id);
  return found == places_.end() ? nullptr : found->second.node;
}

const Node& NodeIndex::declaration_around(const Node& node) const {
  const Node* outer = &node;
  while (const Node* next = parent(*outer)) outer = next;
  return *outer;
}

}  // namespace cldelta::lang
