#include "generator/grow/collectives.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds calls of work-group or sub-group functions, among other code, in loops and branches that a
/// group takes together.
bool add_collective(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("collective")) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  scope.converged = true;
  bool has_call = false;
  const BodyMaker calls = [&](Scope& inner) {
    Nodes statements;
    for (unsigned count = inner.random.between(1, 2); count > 0; --count) {
      Scope apart = inner.diverged();
      apart.may_break = false;
      if (inner.random.chance(35)) append(statements, grow_statements(apart, 1, 1));
      const Nodes call = grow_collective(inner);
      has_call |= !call.empty();
      append(statements, call);
    }
    return statements;
  };
  draft.insert(site, grow_computation(
                         scope, [&](Scope& inner) { return under_some_control(inner, calls); }));
  return has_call;
}

}  // namespace cldelta::generator::mutations
