#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/own_memory.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds a global array that belongs to the program, and has each work-item change its part.
bool add_program_variable(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("program-scope")) return false;
  const Site site = draw_site(draft);
  Scope scope(draft, site);
  Nodes statements;
  const Type type = draw_element_type(scope);
  const Source state = grow_own_memory(scope, type, Memory::program_scope, statements);
  statements.push_back(grow_assignment(scope, pick_part(scope, state, 0), 1));
  append(statements, grow_statements(scope, draft.random.between(1, 2), 2));
  append(statements, publish_variables(scope, {state}));
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
