#include "generator/grow/statements.h"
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
  NodePtr call = barrier_for(scope, draft.random.pick({AddressSpace::local, AddressSpace::global}));
  if (is_fence)
    call = lang::with_form(
        *call,
        lang::BuiltinCall{draft.random.pick({"mem_fence", "read_mem_fence", "write_mem_fence"})});
  draft.insert(site, {call});
  return true;
}

}  // namespace cldelta::generator::mutations
