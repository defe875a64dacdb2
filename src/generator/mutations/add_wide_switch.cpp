#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds a `switch` with 24 to 200 labels.
bool add_wide_switch(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("switch")) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const unsigned labels = draft.random.between(24, draft.random.chance(20) ? 200 : 40);
  Nodes statements;
  // One scalar is all that the arms change, or the build would take seconds.
  const Type type = numeric_type(draft.palette.draw_integer(draft.random));
  const Value place = pick_part(scope, grow_variable_of(scope, type, statements), 0);
  statements.push_back(grow_switch(scope, labels, [&](Scope& arm) {
    const Value value = arm.random.chance(75) ? grow_literal(arm, type, place.bound)
                                              : grow_variable(arm, type, place.bound);
    return Nodes{mix_into(arm, place, value)};
  }));
  statements.push_back(publish(scope, place.term));
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
