#include "generator/grow/memory_model.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds a barrier where all work-items pass, or a memory fence anywhere.
bool add_barrier(Draft& draft) {
  if (lang::body_of(draft.kernel).children.empty()) return false;
  const bool is_fence = !draft.palette.permits("barrier") || draft.random.chance(25);
  Site site = is_fence ? draw_inner_site(draft) : draw_converged_site(draft);
  // One at the very end would leave nothing live across it.
  if (!is_fence && site.position > first_site(draft, *site.block).position) --site.position;
  Scope scope(draft, site);
  const AddressSpace space = draft.random.pick({AddressSpace::local, AddressSpace::global});
  draft.insert(site, {is_fence ? fence_for(scope, space) : barrier_for(scope, space)});
  return true;
}

}  // namespace cldelta::generator::mutations
