#include "lang/node.h"

#include <cassert>
#include <utility>

namespace cldelta::lang {

NodePtr make_node(NodeId id, Form form, Type type, Nodes children, std::uint32_t line) {
  auto node = std::make_shared<Node>();
  node->id = id;
  node->line = line;
  node->type = std::move(type);
  node->form = std::move(form);
  node->children = std::move(children);
  return node;
}

NodePtr with_children(const Node& node, Nodes children) {
  return make_node(node.id, node.form, node.type, std::move(children), node.line);
}

NodePtr with_form(const Node& node, Form form) {
  return make_node(node.id, std::move(form), node.type, node.children, node.line);
}

NodePtr with_type(const Node& node, Type type) {
  return make_node(node.id, node.form, std::move(type), node.children, node.line);
}

bool is_expression(const Node& node) { return node.kind() <= Kind::unsupported; }

bool is_lvalue(const Node& node) {
  switch (node.kind()) {
    case Kind::string_literal:
    case Kind::variable_ref:
    case Kind::compound_literal: return true;
    case Kind::unary: return node.as<Unary>().op == UnaryOp::dereference;
    case Kind::index: return node.child(0).type.is_pointer() || is_lvalue(node.child(0));
    case Kind::member:
    case Kind::swizzle: return is_lvalue(node.child(0));
    default: return false;
  }
}

bool is_loop(const Node& node) { return node.is<For>() || node.is<While>() || node.is<DoWhile>(); }

bool is_named(const Node& node) {
  return node.is<Label>() || (node.kind() >= Kind::variable && node.kind() <= Kind::enumerator);
}

const std::string& name_of(const Node& node) {
  const std::string* name = std::visit(
      [](const auto& form) -> const std::string* {
        if constexpr (requires { form.name; }) return &form.name;
        return nullptr;
      },
      node.form);
  assert(name);
  return *name;
}

const Node& strip_implicit(const Node& node) {
  const auto* cast = node.get_if<Cast>();
  const bool implicit = node.is<Load>() || node.is<Decay>() || (cast && cast->implicit);
  return implicit ? strip_implicit(node.child(0)) : node;
}

const Attributes& attributes_of(const Node& node) {
  static const Attributes none;
  return *std::visit(
      [](const auto& form) -> const Attributes* {
        if constexpr (requires { form.attributes; }) return &form.attributes;
        return &none;
      },
      node.form);
}

const Attribute* find_attribute(const Node& node, std::string_view name) {
  for (const Attribute& attribute : attributes_of(node))
    if (attribute.name == name) return &attribute;
  return nullptr;
}

}  // namespace cldelta::lang
