#include <algorithm>

#include "generator/grow/statements.h"
#include "generator/sites.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {
namespace {

/// The variables of its function that an expression reads; nothing if one cannot be passed by
/// value.
std::optional<std::vector<const Node*>> variables_read(const Draft& draft, const Node& expression) {
  std::vector<const Node*> variables;
  const bool is_stuck = lang::contains(expression, [&](const Node& node) {
    if (!node.is<lang::VariableRef>()) return is_op(node, UnaryOp::address_of);
    const Node& variable = draft.index.at(lang::referent_of(node));
    if (!draft.index.parent(variable)) return false;
    if (std::find(variables.begin(), variables.end(), &variable) == variables.end())
      variables.push_back(&variable);
    const bool has_value = variable.is<lang::Parameter>() || !variable.children.empty();
    return !has_value || variable.type.is_array() || variable.type.space != AddressSpace::private_;
  });
  return is_stuck ? std::nullopt : std::optional(variables);
}

}  // namespace

/// Moves an expression into a function of its own, which is given the variables that it reads.
bool outline_expression(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    const bool computes = candidate.is<lang::Binary>() || candidate.is<lang::Conditional>() ||
                          candidate.is<lang::BuiltinCall>();
    return computes && is_operand(draft, candidate) && lang::is_pure(candidate);
  });
  const auto variables = node ? variables_read(draft, *node) : std::nullopt;
  if (!variables) return false;
  // The parameters take the variables' ids, so that a clone binds the expression to them.
  Nodes parts;
  Nodes arguments;
  for (const Node* variable : *variables) {
    parts.push_back(
        lang::make_node(variable->id, lang::Parameter{draft.name("x")}, variable->type));
    arguments.push_back(draft.build.reference(*variable));
  }
  parts.push_back(node->shared_from_this());
  parts = draft.build.clone(parts);
  const NodePtr result = draft.build.return_(parts.back(), node->type);
  parts.pop_back();
  draft.replace(*node, draft.build.call(*declare_helper(draft, node->type, parts, {result}),
                                        std::move(arguments)));
  return true;
}

}  // namespace cldelta::generator::mutations
