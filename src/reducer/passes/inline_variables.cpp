#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Writes the initializer of a variable that never changes wherever the variable is used.
Moves inline_variables(const Subject& subject) {
  const Syntax& syntax = subject.syntax;
  Moves moves;
  for (const Node* variable : syntax.all<lang::Variable>()) {
    const Sites& uses = syntax.uses(variable->id);
    if (variable->children.empty() || uses.empty() || variable->child(0).is<lang::InitList>())
      continue;
    const Node& initializer = variable->child(0);
    if (syntax.may_change(variable->id) && !lang::is_lvalue(lang::strip_implicit(initializer)))
      continue;
    if (lang::contains(initializer, [&](const Node& part) {
          return lang::referent_of(part) == variable->id ||
                 (uses.size() > 1 && part.is<lang::StatementExpression>());
        }))
      continue;

    const auto offer = [&](const NodePtr& value) {
      Move& move = moves.emplace_back(Move{.edits = {erase(syntax, subject.builder, *variable)}});
      for (const Node* use : uses) move.edits.push_back(lang::replace(*use, value));
    };
    const NodePtr converted = with_visible_conversion(subject, initializer);
    if (converted.get() == &initializer || converted->is<lang::Cast>()) offer(share(initializer));
    if (converted.get() != &initializer) offer(converted);
  }
  return moves;
}

}  // namespace cldelta::reducer
