#include "generator/data.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds a private array too large for registers, fills it, and works on it at computed places.
bool add_large_array(Draft& draft) {
  if (!has_room_for_input(draft) || item_count(draft) > 64 || !draft.palette.permits("array"))
    return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const Type element = numeric_type(draft.palette.draw_scalar(draft.random));
  const unsigned length =
      draft.random.between(256, 4096 / lang::byte_size(element.scalar) / 2 + 256);
  const Type type = lang::array_of(element, length);
  Nodes statements;
  Source array;
  if (draft.random.chance(50)) {
    array = grow_variable_of(scope, type, statements);
  } else {
    const NodePtr variable = draft.build.variable(draft.name("v"), type);
    statements = {
        variable,
        count_up(scope, draft.number(length), length, [&](Scope& inner, const Term& counter) {
          const Term value = counter + grow_leaf(inner, int_type(), {20}).term;
          return Nodes{draft.use(variable)[counter].set(value)};
        })};
    array = scope.add(variable, {.bound = usual_bound(element.scalar), .writable = true});
  }
  append(statements, grow_statements(scope, 2, 1));
  statements.push_back(publish(scope, pick_part(scope, array, 0).term));
  statements.push_back(publish(scope, draft.use(array.declaration)[grow_index(scope, 8, 0)]));
  // Were it in scope later, it could be published whole.
  draft.insert(site, {draft.build.block(std::move(statements))});
  return true;
}

}  // namespace cldelta::generator::mutations
