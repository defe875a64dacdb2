#include "reducer/pass.h"

namespace cldelta::reducer {

/// Spells a type out where a typedef named it, and writes an enum's values as numbers.
Moves inline_typedefs(const Subject& subject) {
  Moves moves;
  for (const Node* name : subject.syntax.all<lang::Typedef>())
    moves.push_back({.edits = {lang::remove(*name)}});
  for (const Node* enumeration : subject.syntax.all<lang::Enum>()) {
    Move& move = moves.emplace_back(Move{.edits = {lang::remove(*enumeration)}});
    for (const NodePtr& enumerator : enumeration->children)
      for (const Node* use : subject.syntax.uses(enumerator->id))
        move.edits.push_back(
            lang::replace(*use, subject.literal_for(*use, {use->as<lang::EnumeratorRef>().bits})));
  }
  return moves;
}

}  // namespace cldelta::reducer
