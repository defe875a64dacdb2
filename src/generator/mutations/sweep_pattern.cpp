#include "generator/grow/kernel_io.h"
#include "generator/grow/patterns.h"
#include "generator/grow/statements.h"
#include "generator/grow/sweep.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Computes patterns that an optimizer may rewrite, on many pairs of operands: a wrong rule often
/// holds for all but a few values.
bool sweep_pattern(Draft& draft) {
  Type type = draft.palette.draw_numeric(draft.random);
  if (type.is_integral()) type = integer_like(type, false);
  if (!has_room_for_input(draft) || !draft.palette.permits(type)) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  Sweep sweep(scope, type.lanes);
  Nodes statements;
  const auto declare_operand = [&] {
    const Term operand = sweep.operand(type, tightened(exact_bound, type.scalar));
    return declare_temporary(scope, "t", type, operand, statements);
  };
  const Term first = declare_operand();
  const Term second = declare_operand();
  for (unsigned count = draft.random.between(1, 2); count > 0; --count) {
    const Term value = spell_pattern(scope, first, second, draft.random.chance(65) ? 3 : 2);
    statements.push_back(sweep.result(type).set(value));
  }
  draft.insert(site, sweep.finish(std::move(statements)));
  return true;
}

}  // namespace cldelta::generator::mutations
