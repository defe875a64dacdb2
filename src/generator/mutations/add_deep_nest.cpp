#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

Nodes nested_levels(Scope& scope, unsigned levels) {
  Nodes statements;
  if (levels == 0 || scope.random.chance(35))
    statements.push_back(grow_assignment(scope, *grow_place(scope), 0));
  if (levels == 0) return statements;
  if (scope.palette.permits("loop") && scope.random.chance(35)) {
    const unsigned trips = scope.trips < 16 ? 2 : 1;
    const Term end = grow_variable(scope, int_type(), {1, true}).term | 1;
    statements.push_back(
        count_up(scope, trips > 1 ? end + 1 : end, trips,
                 [&](Scope& inner, const Term&) { return nested_levels(inner, levels - 1); }));
    return statements;
  }
  // Most work-items must pass each level, or none would reach the last.
  const Term value = grow_variable(scope, uint_type(), {}).term;
  const Term condition = (value % scope.random.between(11, 31)).differs(10);
  statements.push_back(
      scope.build.if_(condition, scope.build.block(nested_levels(scope, levels - 1))));
  return statements;
}

}  // namespace

/// Adds branches and loops that nest 10 to 40 deep.
bool add_deep_nest(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("if")) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const unsigned levels = draft.random.between(10, draft.random.chance(25) ? 40 : 16);
  draft.insert(site,
               grow_computation(scope, [&](Scope& inner) { return nested_levels(inner, levels); }));
  return true;
}

}  // namespace cldelta::generator::mutations
