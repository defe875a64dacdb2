#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// Whether the text of one expression is likely to compile in the place of another's.
bool can_replace(const Subject& subject, const Node& outer, const Node& inner) {
  if (subject.syntax.is_discarded(outer)) return subject.syntax.has_effect(inner);
  const Node& user = *subject.syntax.parent(outer);
  const bool needs_lvalue = lang::is_lvalue(outer) && !user.is<lang::Load>();
  if (needs_lvalue && !lang::is_lvalue(inner)) return false;
  if (outer.type.is_numeric() && inner.type.is_numeric())
    return inner.type.lanes == outer.type.lanes || (inner.type.is_scalar() && !needs_lvalue);
  if (outer.type.is_pointer() && (inner.type.is_pointer() || inner.type.is_array()))
    return lang::same_type(*outer.type.element, *inner.type.element);
  return lang::same_type(outer.type, inner.type);
}

/// The nearest expressions below that fit, and those just below them: an operation may be needed to
/// make sense of its operand only as long as the one above it is there.
void collect_heirs(const Subject& subject, const Node& outer, const Node& below, int depth,
                   Sites& heirs) {
  for (const NodePtr& child : below.children) {
    const Node& inner = lang::strip_implicit(*child);
    if (!lang::is_expression(inner)) continue;
    const bool fits = can_replace(subject, outer, inner);
    // A literal is make_constant's to try.
    if (fits && (!lang::is_constant(inner) || lang::is_constant(outer) || outer.type.is_vector()))
      heirs.push_back(&inner);
    if (depth > 0 && (!fits || inner.is<lang::Cast>()))
      collect_heirs(subject, outer, inner, depth - !subject.syntax.is_discarded(outer), heirs);
  }
}

}  // namespace

/// Puts an operand in the place of its operation, and drops subscripts and compound operators.
Moves hoist_expressions(const Subject& subject) {
  Moves moves;
  for (const Node* node : subject.syntax.nodes()) {
    if (!lang::is_expression(*node) || is_implicit(*node) || node->is<lang::InitList>()) continue;
    Sites heirs;
    collect_heirs(subject, *node, *node, 2, heirs);
    for (const Node* heir : heirs) moves.push_back({.edits = {lang::replace(*node, share(*heir))}});

    if (node->is<lang::Index>() && node->child(0).type.is_pointer() &&
        !node->child(1).is<lang::Literal>())
      moves.push_back({.edits = {lang::replace(
                           *node, lang::make_node(node->id, lang::Unary{lang::UnaryOp::dereference},
                                                  node->type, {node->children[0]}))}});
    if (const auto* assign = node->get_if<lang::Assign>(); assign && assign->op)
      moves.push_back(
          {.edits = {lang::replace(*node, lang::with_form(*node, lang::Assign{}))}, .worth = 1});
  }
  return moves;
}

}  // namespace cldelta::reducer
