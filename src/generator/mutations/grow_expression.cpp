#include "generator/grow/kernel_io.h"
#include "generator/grow/values.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Stores the value of a new expression in a new output.
bool grow_expression(Draft& draft) {
  if (!has_room_for_input(draft)) return false;
  const Site site = draw_site(draft);
  Scope scope(draft, site);
  const Type type = draft.palette.draw_numeric(draft.random);
  // Nothing depends on the value, so it need not be exact.
  const Bound need = draft.random.chance(60) ? inexact_bound : exact_bound;
  const Value value =
      grow_value(scope, type, need, 2 + static_cast<int>(draft.random.weighted({35, 45, 20})));
  draft.insert(site, {publish(scope, value.term)});
  return true;
}

}  // namespace cldelta::generator::mutations
