#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

Nodes cooperating_statements(Scope& scope, int depth) {
  const BodyMaker deeper = [&](Scope& inner) { return cooperating_statements(inner, depth - 1); };
  const unsigned nests = depth > 0 && scope.converged ? 1 : 0;
  Nodes statements;
  if (scope.random.chance(40)) statements = grow_statements(scope, 1, 1);
  if (nests && scope.random.chance(scope.palette.weight("local", 15)))
    append(statements, grow_agreement(scope));
  const Palette& palette = scope.palette;
  switch (scope.random.weighted(
      {8, nests * palette.weight("loop", 9), nests * palette.weight("switch", 1),
       nests * palette.weight("call", 1), nests * palette.weight("if", 6)})) {
    case 0: append(statements, scope.random.chance(60) ? grow_exchange(scope) : Nodes{}); break;
    case 1: append(statements, grow_loop(scope, deeper)); break;
    case 2:
      statements.push_back(
          grow_switch(scope, 2, [](Scope& arm) { return cooperating_statements(arm, 0); }));
      break;
    case 3: append(statements, grow_procedure_call(scope)); break;
    default:
      statements.push_back(grow_branch(scope, deeper, scope.random.chance(25) ? deeper : nullptr));
      break;
  }
  if (statements.empty() || scope.random.chance(30)) {
    if (scope.converged) statements.push_back(barrier_for(scope, AddressSpace::local));
    append(statements, grow_statements(scope, 1, 1));
  }
  return statements;
}

}  // namespace

/// Adds code in which the work-items of a group wait for each other and pass values, in loops and
/// branches that they all take alike, between code that they do not.
bool grow_cooperation(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("barrier")) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  scope.converged = true;
  draft.insert(
      site, grow_computation(scope, [](Scope& inner) { return cooperating_statements(inner, 2); }));
  return true;
}

}  // namespace cldelta::generator::mutations
