#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds variables, statements that work on them, and outputs for them.
bool grow_code(Draft& draft) {
  if (!has_room_for_input(draft)) return false;
  const Site site = draw_site(draft);
  Scope scope(draft, site);
  const unsigned count = draft.random.between(1, 3);
  const int depth = draft.random.chance(25) ? 3 : 2;
  draft.insert(site, grow_computation(scope, [&](Scope& inner) {
                 return grow_statements(inner, count, depth);
               }));
  return true;
}

}  // namespace cldelta::generator::mutations
