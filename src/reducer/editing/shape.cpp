#include "reducer/editing/shape.h"

#include <algorithm>
#include <string_view>

#include "reducer/editing/types.h"

namespace cldelta::reducer {
namespace {

/// One letter for each child: an `e`xpression, a `b`lock, or `a`nything.
bool has_children(const Node& node, std::string_view pattern) {
  return std::equal(pattern.begin(), pattern.end(), node.children.begin(), node.children.end(),
                    [](char letter, const NodePtr& child) {
                      return letter == 'a' || (letter == 'b' ? child->is<lang::Block>()
                                                             : lang::is_expression(*child));
                    });
}

bool has_its_children(const Node& node) {
  using lang::Kind;
  switch (node.kind()) {
    case Kind::load:
    case Kind::decay:
    case Kind::cast:
    case Kind::unary:
    case Kind::member:
    case Kind::swizzle:
    case Kind::compound_literal: return has_children(node, "e");
    case Kind::binary:
    case Kind::assign:
    case Kind::index: return has_children(node, "ee");
    case Kind::conditional: return has_children(node, "eee");
    case Kind::vector_literal:
    case Kind::init_list:
    case Kind::call:
    case Kind::builtin_call: return has_children(node, std::string(node.children.size(), 'e'));
    case Kind::statement_expression: return has_children(node, "b");
    case Kind::if_: return has_children(node, "eb") || has_children(node, "ebb");
    case Kind::for_: return has_children(node, "aaab");
    case Kind::while_:
    case Kind::switch_: return has_children(node, "eb");
    case Kind::do_while: return has_children(node, "be");
    case Kind::return_:
    case Kind::variable: return node.children.empty() || has_children(node, "e");
    default: return true;
  }
}

}  // namespace

bool is_well_shaped(const lang::Program& program) {
  const lang::NodeIndex index(program);
  const auto is_loose = [&](NodeId id) { return id != NodeId::none && !index.find(id); };
  for (const Node* node : index.nodes()) {
    if (!has_its_children(*node) || is_loose(lang::referent_of(*node))) return false;
    for (const Type* type = spelled_type(*node); type; type = type->element.get())
      if (is_loose(type->record)) return false;
  }
  return true;
}

}  // namespace cldelta::reducer
