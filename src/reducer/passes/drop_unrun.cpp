#include <algorithm>

#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

bool ever_ran(const Subject& subject, const Node& node) {
  return lang::contains(node, [&](const Node& part) { return subject.count(part) > 0; });
}

/// The part of a choice that is left when the others never ran.
std::optional<Nodes> only_way(const Subject& subject, const Node& node) {
  const auto* binary = node.get_if<lang::Binary>();
  if (binary && lang::is_logical(binary->op) && !ever_ran(subject, node.child(1)))
    return Nodes{node.children[0]};
  if (!node.is<lang::If>() && !node.is<lang::Conditional>()) return std::nullopt;
  const reference::Observation* condition = subject.run.trace.find(node.child(0).id);
  if (!condition || !node.child(0).type.is_scalar()) return std::nullopt;
  const bool never = !condition->varied && condition->first.at(0) == 0;
  const bool always =
      condition->varied ? node.children.size() == 3 && !ever_ran(subject, node.child(2)) : !never;
  if (never == always) return std::nullopt;

  Nodes kept;
  if (node.is<lang::If>() && subject.syntax.has_effect(node.child(0)))
    kept.push_back(node.children[0]);
  if (const std::size_t way = always ? 1 : 2; way < node.children.size())
    kept.push_back(node.children[way]);
  return kept;
}

}  // namespace

/// Removes what the reference never ran. Dead code can be the trigger, so each piece is a move.
Moves drop_unrun(const Subject& subject) {
  Moves moves;
  if (!subject.is_traced()) return moves;
  for (const Node* node : subject.syntax.nodes()) {
    if (subject.count(*node) > 0) {
      if (std::optional<Nodes> kept = only_way(subject, *node))
        moves.push_back({.edits = {{node->id, std::move(*kept)}}});
    } else if (subject.syntax.is_statement(*node) && !lang::is_named(*node) &&
               !node->is<lang::Pragma>() && !ever_ran(subject, *node)) {
      moves.push_back({.edits = {lang::remove(*node)}});
    }
  }
  return moves;
}

}  // namespace cldelta::reducer
