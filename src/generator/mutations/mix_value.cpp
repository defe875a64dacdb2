#include "generator/grow/values.h"
#include "generator/sites.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {

/// Makes a value of the kernel depend on a new expression too.
bool mix_value(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return is_data(draft, candidate) && !lang::is_constant(candidate);
  });
  if (!node) return false;
  Scope scope(draft, site_before(draft, statement_around(draft, *node)));
  // A variable that the statement changes must not be read beside that.
  std::erase_if(scope.locals, [](const Source& source) { return source.facts.writable; });
  const Type& type = node->type;
  const Term old = draft.term(node->shared_from_this());
  // A small value is unlikely to overflow what follows.
  const Bound need = type.is_integral() && !lang::is_signed(type.scalar) ? Bound{} : Bound{4, true};
  const Term grown =
      grow_value(scope, type, need, static_cast<int>(draft.random.between(1, 2))).term;
  if (draft.random.chance(draft.palette.weight("conditional", 35)))
    draft.replace(*node, grow_condition(scope, 1).choose(old, grown).to(type));
  else
    draft.replace(*node, (type.is_integral() ? old ^ grown : old + grown).to(type));
  return true;
}

}  // namespace cldelta::generator::mutations
