#include <algorithm>

#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// One atomic builtin, and the memory that it works on.
struct AtomicUse {
  Scope& scope;
  const lang::Builtin& builtin;
  const lang::Signature& signature;
  Type type = lang::unqualified(*signature.parameters.front().element);
  bool is_local = signature.parameters.front().element->space == AddressSpace::local;

  Term call(Scope& place, const Term& cell) const {
    Nodes arguments{cell.address()};
    // What is compared with must often be what the cell holds.
    const Bound need =
        builtin.operation == Operation::atomic_cmpxchg ? Bound{1, true} : usual_bound(type.scalar);
    while (arguments.size() < signature.parameters.size())
      arguments.push_back(grow_value(place, type,
                                     arguments.size() == 1 ? need : usual_bound(type.scalar),
                                     place.random.below(2))
                              .term);
    return place.draft.term(
        place.build.builtin_call(builtin.name, signature, std::move(arguments)));
  }

  Term add_cells(std::uint64_t count) const {
    Type element = type;
    element.is_volatile = scope.palette.permits("volatile") && scope.random.chance(50);
    if (is_local) return add_local(scope.draft, element, count);
    return add_state(
        scope.draft, element, count,
        {.bound = builtin.operation == Operation::atomic_cmpxchg ? Bound{1, true}
                                                                 : usual_bound(type.scalar)});
  }
};

void enable_atomics(Draft& draft, const AtomicUse& use) {
  if (!use.builtin.is_extension_spelling) return;
  draft.enable(lang::atomics_extension(use.builtin.operation, use.type.scalar, use.is_local));
}

/// The statements as they are, in a branch, or in a loop; work-items need not run them alike.
Nodes under_some_control(Scope& scope, const BodyMaker& body) {
  switch (
      scope.random.weighted({5, scope.palette.weight("if", 3), scope.palette.weight("loop", 3)})) {
    case 0: return body(scope);
    case 1: return {grow_branch(scope, body)};
    default: return grow_loop(scope, body);
  }
}

/// Reads the cell and tries to swap in a function of its value, until that succeeds.
Nodes retry_loop(const AtomicUse& use, Scope& scope, const Term& cell) {
  const NodePtr variable = scope.build.variable(scope.draft.name("t"), use.type);
  const Term seen = scope.draft.use(variable);
  const Term next = seen ^ grow_term(scope, use.type, 1);
  const Term swap = scope.draft.term(
      scope.build.builtin_call(use.builtin.name, use.signature, {cell.address(), seen, next}));
  return {variable, scope.build.do_while(seen.set(cell), swap.differs(seen))};
}

/// The call, and perhaps a plain store before it and a plain read after it, which must keep their
/// order.
Nodes among_plain_accesses(const AtomicUse& use, Scope& scope, const Term& cell) {
  Nodes statements;
  if (scope.random.chance(30))
    statements.push_back(grow_assignment(scope, {cell, usual_bound(use.type.scalar)}, 0));
  statements.push_back(publish(scope, use.call(scope, cell)));
  if (scope.random.chance(30)) statements.push_back(publish(scope, cell));
  return statements;
}

/// Each work-item has a cell to itself, so the value that it gets back is certain.
Nodes work_on_own_cells(const AtomicUse& use) {
  Scope& scope = use.scope;
  Draft& draft = scope.draft;
  const Term cells = use.add_cells(use.is_local ? group_size(draft) : item_count(draft));
  const Term cell = cells[use.is_local ? local_number(draft) : item_number(draft)];
  Nodes statements;
  if (use.is_local)
    statements.push_back(
        cell.set(grow_value(scope, use.type,
                            {use.builtin.operation == Operation::atomic_cmpxchg ? 1U : 64U}, 0)
                     .term));
  append(statements, under_some_control(scope, [&](Scope& inner) {
           if (use.builtin.operation == Operation::atomic_cmpxchg &&
               inner.palette.permits("loop") && inner.random.chance(60))
             return retry_loop(use, inner, cell);
           return among_plain_accesses(use, inner, cell);
         }));
  if (use.is_local) statements.push_back(publish(scope, cell));
  return statements;
}

/// Work-items share a few cells. Their order shows neither in the cells nor, but for the tickets
/// of a plain counter, in any result.
Nodes work_on_shared_cells(const AtomicUse& use) {
  Scope& scope = use.scope;
  Draft& draft = scope.draft;
  const bool gives_tickets =
      use.signature.parameters.size() == 1 && !use.is_local && scope.random.chance(50);
  const std::uint64_t count = gives_tickets
                                  ? 1
                                  : std::min<std::uint64_t>(scope.random.between(1, 4),
                                                            use.is_local ? group_size(draft) : 4);
  const Term cells = use.add_cells(count);
  if (gives_tickets) return {publish(scope, use.call(scope, cells[0]))};
  Nodes statements;
  if (use.is_local) {
    const Term own = local_number(draft);
    statements.push_back(
        scope.build.if_(own < count, cells[own].set(grow_term(scope, use.type, 0))));
    statements.push_back(barrier_for(scope, AddressSpace::local));
  }
  append(statements, under_some_control(scope, [&](Scope& inner) {
           return Nodes{use.call(inner, cells[grow_index(inner, count, 0)])};
         }));
  if (use.is_local) {
    statements.push_back(barrier_for(scope, AddressSpace::local));
    statements.push_back(publish(scope, cells[grow_index(scope, count, 0)]));
  }
  return statements;
}

const Overload* draw_atomic(Draft& draft) {
  const Overload* overload = nullptr;
  // The atom_ forms need a pragma, and only kernels with the same pragmas share a build.
  for (int draws = 0; draws < 3 && (!overload || overload->builtin->is_extension_spelling); ++draws)
    overload = draft.palette.draw_overload(draft.random, draft.pool.catalogue->atomics);
  return overload;
}

}  // namespace

/// Adds an atomic operation on global or local memory, contended or not.
bool add_atomics(Draft& draft) {
  const Overload* overload = draw_atomic(draft);
  if (!overload || !has_room_for_input(draft)) return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const AtomicUse use{scope, *overload->builtin, overload->signature};
  enable_atomics(draft, use);
  const bool may_share = use.builtin.operation != Operation::atomic_xchg &&
                         use.builtin.operation != Operation::atomic_cmpxchg &&
                         (!use.is_local || draft.palette.permits("barrier"));
  draft.insert(site, may_share && draft.random.chance(65) ? work_on_shared_cells(use)
                                                          : work_on_own_cells(use));
  return true;
}

}  // namespace cldelta::generator::mutations
