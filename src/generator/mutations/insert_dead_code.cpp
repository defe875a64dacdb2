#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// A condition that is false with the arguments that it adds, which the compiler cannot know.
Term never_true(Draft& draft) {
  switch (draft.random.below(3)) {
    case 0: return add_fixed_argument(draft, int_type(), 0);
    case 1: {
      const Term item = item_number(draft);
      return item >= add_fixed_argument(draft, item.type(), item_count(draft));
    }
    default: {
      const Term own = local_number(draft);
      return own.equals(add_fixed_argument(draft, own.type(), item_count(draft) + 1));
    }
  }
}

/// A read far outside a buffer, which must not be hoisted above its guard.
Nodes far_read(Scope& scope) {
  const std::optional<Value> place = grow_place(scope);
  for (const Source& source : scope.sources()) {
    const Type& type = source.declaration->type;
    if (!place || !type.is_pointer() || !type.element->is_numeric() ||
        source.facts.bound.grade > Grade::finite)
      continue;
    const Term far = add_fixed_argument(
        scope.draft, scope.build.size_type(),
        std::uint64_t{1} << (scope.draft.dialect.target.address_bits * 5 / 8 + 6));
    return {
        mix_into(scope, *place, {scope.draft.use(source.declaration)[far], source.facts.bound})};
  }
  return {};
}

}  // namespace

/// Inserts code that never runs: statements on live variables, a barrier, a jump, a wild read.
bool insert_dead_code(Draft& draft) {
  if (!has_room_for_input(draft) || lang::body_of(draft.kernel).children.empty()) return false;
  const Site site = draw_inner_site(draft);
  Scope scope(draft, site);
  const Palette& palette = draft.palette;
  const Term guard = never_true(draft);
  Nodes statements;
  if (draft.random.chance(50)) statements = grow_statements(scope, 1, 1);
  const unsigned in_loop = scope.trips > 1 ? 1 : 0;
  switch (draft.random.weighted({3, palette.weight("barrier", 3), palette.weight("return", 4),
                                 in_loop * palette.weight("break", 4)})) {
    case 0: append(statements, far_read(scope)); break;
    case 1: statements.push_back(barrier_for(scope, AddressSpace::local)); break;
    case 2: statements.push_back(draft.build.return_(nullptr, {})); break;
    default: statements.push_back(draft.build.make(lang::Break{})); break;
  }
  if (statements.empty()) statements.push_back(publish(scope, grow_term(scope, int_type(), 1)));
  const NodePtr dead = draft.build.if_(guard, draft.build.block(std::move(statements)));
  draft.knowledge.dead.insert(dead->id);
  draft.insert(site, {dead});
  return true;
}

}  // namespace cldelta::generator::mutations
