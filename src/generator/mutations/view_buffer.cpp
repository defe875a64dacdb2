#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// The work-item's element of the buffer, seen as another type.
Term element_as(Draft& draft, const Term& buffer, const Type& viewed, unsigned declared_per_item) {
  Type target = lang::in_space(viewed, buffer.type().element->space);
  target.is_const = buffer.type().element->is_const;
  const Type pointer = lang::pointer_to(target);
  const Term item = item_number(draft);
  return draft.random.chance(50) ? buffer.to(pointer)[item]
                                 : *(buffer + item * declared_per_item).to(pointer);
}

}  // namespace

/// Reads a buffer of scalars or of narrow vectors as wider vectors, and writes another so.
bool view_buffer(Draft& draft) {
  const Scalar scalar = draft.palette.draw_scalar(draft.random);
  const Type wide = numeric_type(scalar, draft.random.pick({2U, 4U, 4U, 4U, 8U, 16U}));
  const Type narrow = numeric_type(scalar, wide.lanes > 2 && draft.random.chance(20) ? 2 : 1);
  if (!has_room_for_input(draft) || !draft.palette.permits(wide) ||
      !draft.palette.permits(narrow) || !draft.palette.permits("pointer-cast"))
    return false;
  const Site site = draw_site(draft);
  Scope scope(draft, site);
  const unsigned parts = wide.lanes / narrow.lanes;
  const std::uint64_t count = item_count(draft) * parts;
  const Source input = add_input(draft, narrow, count, {.bound = usual_bound(scalar)});
  Nodes statements;
  const Term value = declare_temporary(
      scope, "v", wide, element_as(draft, draft.use(input.declaration), wide, parts), statements);
  scope.add(statements.back(), {.bound = usual_bound(scalar), .writable = true});
  append(statements, grow_statements(scope, 1, 1));
  const Term output = add_output(draft, narrow, count);
  statements.push_back(element_as(draft, output, wide, parts).set(value));
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
