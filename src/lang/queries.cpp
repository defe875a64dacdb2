#include "lang/queries.h"

#include <algorithm>

#include "lang/builtins.h"

namespace cldelta::lang {
namespace {

bool has_own_effect(const Node& node) {
  switch (node.kind()) {
    case Kind::assign:
    case Kind::call:
    case Kind::statement_expression:
    case Kind::unsupported: return true;
    case Kind::unary: return is_increment(node.as<Unary>().op);
    case Kind::load: return node.child(0).type.is_volatile;
    case Kind::builtin_call: {
      const Builtin* builtin = find_builtin(node.as<BuiltinCall>().name);
      return !builtin || !builtin->is_pure;
    }
    default: return false;
  }
}

}  // namespace

bool is_pure(const Node& expression) { return !contains(expression, has_own_effect); }

bool is_constant(const Node& expression) {
  return !contains(expression, [](const Node& node) {
    if (const auto* unary = node.get_if<Unary>()) return unary->op != UnaryOp::negate;
    return !node.is<Literal>() && !node.is<Cast>() && !node.is<VectorLiteral>();
  });
}

std::vector<const Node*> variables_in_scope(const Program& program, const NodeIndex& index,
                                            const Node& node) {
  std::vector<const Node*> variables;
  for (const Node* inner = &node; inner;) {
    const Node* outer = index.parent(*inner);
    const Nodes& siblings = outer ? outer->children : program.declarations;
    auto sibling = std::find_if(siblings.rbegin(), siblings.rend(),
                                [&](const NodePtr& other) { return other->id == inner->id; });
    for (++sibling; sibling != siblings.rend(); ++sibling)
      if ((*sibling)->is<Variable>() || (*sibling)->is<Parameter>())
        variables.push_back(sibling->get());
    inner = outer;
  }
  std::reverse(variables.begin(), variables.end());
  return variables;
}

NodeId referent_of(const Node& node) {
  switch (node.kind()) {
    case Kind::variable_ref: return node.as<VariableRef>().variable;
    case Kind::enumerator_ref: return node.as<EnumeratorRef>().enumerator;
    case Kind::member: return node.as<Member>().field;
    case Kind::call: return node.as<Call>().function;
    case Kind::goto_: return node.as<Goto>().label;
    default: return NodeId::none;
  }
}

std::vector<const Node*> references_to(const Program& program, NodeId declaration) {
  std::vector<const Node*> references;
  walk(program, [&](const Node& node) {
    if (referent_of(node) == declaration) references.push_back(&node);
  });
  return references;
}

std::vector<const Node*> contractible_operands(const Node& operation) {
  const auto is_up_to = [](const Node& node, BinaryOp last) {
    const auto* binary = node.get_if<Binary>();
    const auto* assign = node.get_if<Assign>();
    const std::optional<BinaryOp> op = binary ? binary->op : assign ? assign->op : std::nullopt;
    return op && *op <= last && node.type.is_floating();
  };
  std::vector<const Node*> operands;
  if (!is_up_to(operation, BinaryOp::divide)) return operands;
  for (const NodePtr& child : operation.children) {
    const Node* operand = child.get();
    while (operand->is<Unary>() && operand->as<Unary>().op == UnaryOp::negate)
      operand = &operand->child(0);
    if (operand->is<Binary>() && is_up_to(*operand, BinaryOp::multiply))
      operands.push_back(operand);
  }
  return operands;
}

}  // namespace cldelta::lang
