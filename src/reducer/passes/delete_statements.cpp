#include "reducer/pass.h"

namespace cldelta::reducer {

/// Deletes a statement, or a part of a `for`. A variable goes together with the statements that use
/// it.
Moves delete_statements(const Subject& subject) {
  const Syntax& syntax = subject.syntax;
  Moves moves;
  for (const Node* node : syntax.nodes()) {
    if (node->is<lang::For>())
      for (const std::size_t part : {0, 1, 2})
        if (lang::is_expression(node->child(part)))
          moves.push_back({.edits = {erase(syntax, subject.builder, node->child(part))}});
    if (!syntax.is_statement(*node) || node->is<lang::Pragma>()) continue;
    Move move{.edits = {lang::remove(*node)}};
    bool is_self_contained = true;
    for (const Node* use : syntax.uses(node->id)) {
      const Node& statement = *syntax.statement_around(*use);
      is_self_contained = is_self_contained && !statement.is<lang::Variable>();
      if (move.edits.back().target != statement.id) move.edits.push_back(lang::remove(statement));
    }
    // With one statement that uses it, deleting that does the same, unless its initializer must
    // stay: an async copy is invalid without its wait.
    const bool is_redundant = move.edits.size() == 2 && !node->type.is_opaque();
    if (is_self_contained && !is_redundant) moves.push_back(std::move(move));
  }
  return moves;
}

}  // namespace cldelta::reducer
