#include <map>

#include "reducer/pass.h"

namespace cldelta::reducer {

/// Replaces an expression by the one value that it had in the reference's run, and likewise all the
/// reads of a variable or field at once.
Moves fold_observed(const Subject& subject) {
  Moves moves;
  std::map<NodeId, Move> by_declaration;
  for (const Node* expression : subject.values()) {
    const std::optional<reference::Bits> value = subject.run.trace.only_value(expression->id);
    if (!value || subject.syntax.has_effect(*expression)) continue;
    const Edit edit = lang::replace(*expression, subject.literal_for(*expression, *value));
    const Node& text = lang::strip_implicit(*expression);
    if (expression->is<lang::Load>() && lang::referent_of(text) != NodeId::none)
      by_declaration[lang::referent_of(text)].edits.push_back(edit);
    if (!text.is<lang::VariableRef>()) moves.push_back({.edits = {edit}});
  }
  for (auto& [declaration, move] : by_declaration)
    if (move.edits.size() + subject.syntax.stores(declaration).size() ==
            subject.syntax.uses(declaration).size() ||
        move.edits.size() > 1)
      moves.push_back(std::move(move));
  return moves;
}

}  // namespace cldelta::reducer
