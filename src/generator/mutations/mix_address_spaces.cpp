#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/own_memory.h"
#include "generator/grow/pointers.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Works through a generic pointer that points into private, local or global memory, as each
/// work-item's data decides.
bool mix_address_spaces(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("generic")) return false;
  const Site site = draw_site(draft);
  Scope scope(draft, site);
  const Type type = draw_element_type(scope);
  Nodes statements;
  std::vector<Source> objects;
  if (draft.random.chance(75))
    objects.push_back(grow_variable_of(scope, lang::array_of(type, 2), statements));
  objects.push_back(grow_own_memory(scope, type, draw_memory(scope), statements));
  if (objects.size() < 2 || draft.random.chance(40))
    objects.push_back(grow_own_memory(
        scope, type, draft.palette.permits("local") ? Memory::local : Memory::buffer, statements));

  if (draft.random.chance(draft.palette.weight("address-space", 40)))
    append(statements, grow_named_space(scope, 0));

  const Type generic = pointer_into(AddressSpace::generic, type);
  const auto start_of = [&](const Source& object) {
    return draft.term(draft.build.convert(draft.use(object.declaration), generic));
  };
  const Term pointer = declare_temporary(scope, "p", generic, start_of(objects[0]), statements);
  const Source chosen = scope.add(
      statements.back(), {.bound = usual_bound(type.scalar), .writable = true, .length = 1});
  scope.favoured = {chosen.declaration->id};
  append(statements, under_some_control(scope, [&](Scope& inner) {
           Nodes body;
           for (std::size_t other = 1; other < objects.size(); ++other) {
             const Term condition = grow_condition(inner, 1);
             const Term start = start_of(objects[other]).to(generic);
             body.push_back(inner.random.chance(50)
                                ? inner.build.if_(condition, pointer.set(start))
                                : pointer.set(condition.choose(start, pointer)).node);
             body.push_back(grow_assignment(inner, pick_part(inner, chosen, 0), 1));
           }
           append(body, grow_statements(inner, 1, 1));
           return body;
         }));
  append(statements, publish_variables(scope, objects));
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
