#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Gives the kernel a struct or union, by value or in a buffer, and code that reads it.
bool pass_record(Draft& draft) {
  if (!has_room_for_input(draft) || !draft.palette.permits("struct")) return false;
  const Site site = draw_site(draft);
  Scope scope(draft, site);
  const Type type = grow_record_type(scope, 1);
  const bool by_value = draft.layout().size_of(type) <= most_bytes_by_value &&
                        draft.palette.permits("by-value") && draft.random.chance(60);
  const Source record =
      by_value ? add_argument(draft, type, {}) : add_input(draft, type, item_count(draft), {});
  Nodes statements = grow_computation(scope, [&](Scope& inner) {
    Nodes changes = grow_statements(inner, inner.random.below(3U), 1);
    for (unsigned count = inner.random.between(1, 2); count > 0; --count) {
      const Value place = *grow_place(inner);
      changes.push_back(mix_into(inner, place, pick_part(inner, record, 0)));
    }
    if (inner.random.chance(inner.palette.weight("sizeof", 20))) {
      const NodePtr size = inner.build.make(lang::TypeQuery{lang::TypeQuery::What::size, type},
                                            inner.build.size_type());
      const Value place = *grow_place(inner);
      changes.push_back(mix_into(inner, place, {draft.term(size).to(int_type()), {16, true}}));
    }
    return changes;
  });
  if (draft.random.chance(35)) {
    const Term whole = draft.use(record.declaration);
    statements.push_back(publish(scope, by_value ? whole : whole[item_number(draft)]));
  }
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
