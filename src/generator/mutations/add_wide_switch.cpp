#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds a `switch` with 24 to 200 labels.
bool add_wide_switch(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("switch")) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const unsigned labels = draft.random.between(24, draft.random.chance(40) ? 200 : 48);
  draft.insert(site, grow_computation(scope, [&](Scope& inner) {
                 return Nodes{grow_switch(inner, labels, [](Scope& arm) {
                   const Value place = *grow_place(arm);
                   return Nodes{mix_into(arm, place,
                                         grow_leaf(arm, lane_type(place.term.type()),
                                                   usual_bound(place.term.type().scalar)))};
                 })};
               }));
  return true;
}

}  // namespace cldelta::generator::mutations
