#include "generator/grow/atomics.h"
#include "generator/grow/kernel_io.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

const Overload* draw_atomic(Draft& draft) {
  const Palette& palette = draft.palette;
  const Catalogue& catalogue = *draft.dialect.catalogue;
  if (palette.permits("atomic-object") && !palette.wants("atomic") &&
      (palette.wants("atomic-object") || draft.random.chance(75)))
    return palette.draw_overload(draft.random, catalogue.atomic_objects);
  const Overload* overload = nullptr;
  // The atom_ forms need a pragma, and a variant with one is not kept as a seed.
  for (int draws = 0; draws < 3 && (!overload || overload->builtin->is_extension_spelling); ++draws)
    overload = palette.draw_overload(draft.random, catalogue.atomics);
  return overload;
}

}  // namespace

/// Adds an atomic operation of OpenCL 1.x or of C11, on global or local memory, contended or not.
bool add_atomics(Draft& draft) {
  const Overload* overload = draw_atomic(draft);
  if (!overload || !has_room_for_input(draft)) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const Nodes statements = grow_atomic_use(scope, *overload);
  draft.insert(site, statements);
  return !statements.empty();
}

}  // namespace cldelta::generator::mutations
