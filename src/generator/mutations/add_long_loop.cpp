#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds a loop of tens of thousands of trips, for one work-item.
bool add_long_loop(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("loop")) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  Nodes statements;
  const Type type = integer_like(numeric_type(draft.palette.draw_integer(draft.random)), false);
  const Source sum = grow_variable_of(scope, type, statements);
  const unsigned trips =
      draft.random.pick({10'000U, 1U << 15, 1U << 16}) + draft.random.below(5'000U);
  const Term end =
      draft.random.chance(50) ? draft.number(trips) : add_fixed_argument(draft, int_type(), trips);
  const NodePtr loop = count_up(scope, end, trips, [&](Scope& inner, const Term& counter) {
    const Term value = draft.use(sum.declaration);
    return Nodes{value.set(value * 3 + (counter ^ grow_leaf(inner, type, {30}).term))};
  });
  const Term item = item_number(draft);
  statements.push_back(draft.build.if_(item.equals(draft.random.below(item_count(draft))), loop));
  statements.push_back(publish(scope, draft.use(sum.declaration)));
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
