#include <bit>

#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

constexpr std::uint64_t most_shared_bytes = 2048;

/// Memory with a cell for each work-item of a group, and what is needed to work on it.
struct Exchange {
  Scope& scope;
  Term cells;
  Term own;            ///< The work-item's number in its group.
  std::uint64_t size;  ///< Of the largest group.
  Type type;
  AddressSpace space;

  Term items() const { return group_items(scope.draft); }
  std::uint64_t fewest_items() const { return smallest_group(scope.draft); }
  NodePtr barrier() const { return barrier_for(scope, space); }

  /// An operation that can neither overflow nor round differently.
  Term combine(const Term& left, const Term& right) const {
    const bool may_add = type.is_floating()
                             ? !scope.draft.rounds_loosely(type.scalar)
                             : !lang::is_signed(type.scalar) && scope.random.chance(70);
    if (may_add) return left + right;
    return type.is_integral() && scope.random.chance(50) ? left ^ right
                                                         : (left < right).choose(left, right);
  }

  Term declare_step(std::uint64_t start, NodePtr& declaration) const {
    declaration =
        scope.build.variable(scope.draft.name("step"), int_type(), scope.draft.number(start));
    return scope.draft.use(declaration);
  }
};

/// Each work-item takes another's cell.
Term permute_cells(const Exchange& group, Nodes&) {
  Scope& scope = group.scope;
  switch (scope.random.below(4)) {
    case 0: return group.cells[(group.own + scope.random.between(1, 3)) % group.items()];
    case 1: return group.cells[group.items() - 1 - group.own];
    case 2: return group.cells[scope.random.below(group.fewest_items())];
    default: return group.cells[grow_index(scope, group.fewest_items(), 0)];
  }
}

Term reduce_cells(const Exchange& group, Nodes& statements) {
  lang::Builder& build = group.scope.build;
  NodePtr declaration;
  const Term step = group.declare_step(std::bit_ceil(group.size) / 2, declaration);
  Term has_partner = group.own < step;
  if (!std::has_single_bit(group.size) || group.fewest_items() < group.size)
    has_partner = has_partner.with(BinaryOp::logical_and, group.own + step < group.items());
  const Term own = group.cells[group.own];
  const NodePtr fold =
      build.if_(has_partner, own.set(group.combine(own, group.cells[group.own + step])));
  statements.push_back(build.for_(declaration, step > 0, step.set(1, BinaryOp::shift_right),
                                  build.block({fold, group.barrier()})));
  return group.cells[0];
}

Term scan_cells(const Exchange& group, Nodes& statements) {
  lang::Builder& build = group.scope.build;
  NodePtr declaration;
  const Term step = group.declare_step(1, declaration);
  const Term own = group.cells[group.own];
  const NodePtr next = build.variable(group.scope.draft.name("t"), group.type, own);
  const Term sum = group.scope.draft.use(next);
  Nodes body{next, build.if_(group.own >= step,
                             sum.set(group.combine(sum, group.cells[group.own - step])))};
  append(body, {group.barrier(), own.set(sum), group.barrier()});
  statements.push_back(build.for_(declaration, step < group.size, step.set(2, BinaryOp::multiply),
                                  build.block(std::move(body))));
  return own;
}

/// One work-item folds all cells into the first.
Term gather_cells(const Exchange& group, Nodes& statements) {
  Scope inner = group.scope.diverged();
  const Term leader = group.own.equals(inner.random.below(group.fewest_items()));
  const Term first = group.cells[0];
  const NodePtr loop =
      count_up(inner, group.items() - 1, group.size, [&](Scope&, const Term& counter) {
        return Nodes{first.set(group.combine(first, group.cells[counter + 1]))};
      });
  append(statements, {inner.build.if_(leader, loop), group.barrier()});
  return first;
}

std::uint64_t group_count(Draft& draft) {
  group_size(draft);
  std::uint64_t count = 1;
  for (std::size_t dimension = 0; dimension < draft.launch.global.size(); ++dimension)
    count *= (draft.launch.global[dimension] - 1) / draft.launch.local[dimension] + 1;
  return count;
}

/// The cells of the group's own part of a global buffer.
Term global_cells(Scope& scope, const Type& type, Nodes& statements) {
  Draft& draft = scope.draft;
  const Term buffer = add_output(draft, type, group_count(draft) * group_size(draft));
  const Term start = buffer + group_number(draft) * group_size(draft);
  return declare_temporary(scope, "p", pointer_into(AddressSpace::global, type), start, statements);
}

/// Stores a value in the work-item's cell, runs one of the patterns above, and gives its result.
Term run_exchange(const Exchange& group, const Term& value, Nodes& statements) {
  append(statements, {group.cells[group.own].set(value), group.barrier()});
  const unsigned loops = group.scope.trips <= 8 && group.scope.palette.permits("loop") ? 1 : 0;
  constexpr std::array patterns{permute_cells, reduce_cells, scan_cells, gather_cells};
  return patterns[group.scope.random.weighted({10, 4 * loops, 3 * loops, 2 * loops})](group,
                                                                                      statements);
}

/// The same in a function of its own, which finds the work-item by itself.
Term call_exchange(const Exchange& group, const Term& value) {
  Draft& draft = group.scope.draft;
  Scope inner(draft);
  inner.calls = 2;
  inner.trips = group.scope.trips;
  const Nodes parameters{
      draft.build.parameter(draft.name("x"), pointer_into(group.space, group.type)),
      draft.build.parameter(draft.name("x"), group.type)};
  Nodes body{draft.build.variable(draft.name("lid"), uint_type(),
                                  linear_id(draft, "get_local_id", "get_local_size"))};
  const Exchange within{
      inner, draft.use(parameters[0]), draft.use(body[0]), group.size, group.type, group.space};
  const Term result = run_exchange(within, draft.use(parameters[1]), body);
  body.push_back(draft.build.return_(result, group.type));
  return draft.term(draft.build.call(
      *declare_helper(draft, group.type, parameters, std::move(body)), {group.cells, value}));
}

/// Work-items pass whole structs or unions; nothing if the scope has none that fits.
Nodes exchange_records(Scope& scope) {
  Draft& draft = scope.draft;
  const std::uint64_t size = group_size(draft);
  for (const Source& source : scope.locals) {
    const Type type = lang::unqualified(lang::innermost_element(source.declaration->type));
    if (!source.facts.writable || !type.is_record() ||
        size * draft.layout().size_of(type) > 2 * most_shared_bytes)
      continue;
    const Term cells = add_local(draft, type, size);
    const Exchange group{scope, cells, local_number(draft), size, type, AddressSpace::local};
    const Term record = *pick_record(scope, source, type);
    Nodes statements{cells[group.own].set(record), group.barrier()};
    statements.push_back(record.set(permute_cells(group, statements)));
    if (scope.trips > 1) statements.push_back(group.barrier());
    return statements;
  }
  return {};
}

/// Work-items fill a tile by rows, and read it by columns. Nothing if the group has no such shape.
Nodes transpose_tile(Scope& scope, const Value& place) {
  Draft& draft = scope.draft;
  const std::uint64_t size = group_size(draft);
  const std::uint64_t columns = scope.random.pick({2U, 2U, 3U, 4U, 8U});
  const Type type = numeric_type(scope.palette.draw_scalar(scope.random));
  if (size % columns != 0 || smallest_group(draft) < size ||
      size * lang::byte_size(type.scalar) > most_shared_bytes)
    return {};
  const std::uint64_t rows = size / columns;
  // A row is often padded, against conflicts of banks.
  const Term tile = add_local_variable(
      draft, lang::array_of(lang::array_of(type, columns + scope.random.below(2U)), rows));
  const Term own = local_number(draft);
  Nodes statements{tile[own / columns][own % columns].set(grow_term(scope, type, 1)),
                   barrier_for(scope, AddressSpace::local)};
  statements.push_back(
      mix_into(scope, place, {tile[own % rows][own / rows], usual_bound(type.scalar)}));
  if (scope.trips > 1) statements.push_back(barrier_for(scope, AddressSpace::local));
  return statements;
}

}  // namespace

Nodes grow_exchange(Scope& scope) {
  if (!scope.converged || !scope.in_kernel || !has_room_for_input(scope.draft)) return {};
  if (scope.palette.permits("local") &&
      scope.random.chance(scope.palette.weight("record-copy", 60)))
    if (Nodes statements = exchange_records(scope); !statements.empty()) return statements;
  const std::optional<Value> place = grow_place(scope);
  if (!place) return {};
  if (scope.palette.permits("local") &&
      scope.random.chance(scope.palette.weight("multi-array", 30)))
    if (Nodes statements = transpose_tile(scope, *place); !statements.empty()) return statements;
  Draft& draft = scope.draft;
  const std::uint64_t size = group_size(draft);
  Type type = scope.palette.draw_numeric(scope.random);
  if (size * type.lanes * lang::byte_size(type.scalar) > most_shared_bytes) type = lane_type(type);
  const bool is_local = scope.palette.permits("local") && scope.random.chance(85) &&
                        size * lang::byte_size(type.scalar) <= most_shared_bytes;
  Nodes statements;
  const Term cells =
      is_local ? add_local(draft, type, size) : global_cells(scope, type, statements);
  const Term value = grow_term(scope, type, scope.random.below(2));
  const bool in_helper = scope.random.chance(scope.palette.weight("call", 20));
  const Exchange group{scope, cells, in_helper ? Term{} : local_number(draft),
                       size,  type,  is_local ? AddressSpace::local : AddressSpace::global};
  Term result = in_helper ? call_exchange(group, value) : run_exchange(group, value, statements);
  if (in_helper) {
    // The order of a call and the other operands of an expression is open.
    result = declare_temporary(scope, "t", type, result, statements);
  }
  statements.push_back(mix_into(scope, *place, {result, usual_bound(type.scalar)}));
  if (scope.trips > 1 || scope.random.chance(25)) statements.push_back(group.barrier());
  return statements;
}

Nodes grow_agreement(Scope& scope) {
  if (!scope.converged || !scope.in_kernel || !has_room_for_input(scope.draft)) return {};
  Draft& draft = scope.draft;
  const Bound small{2, true};
  const Term cell = scope.random.chance(50) ? add_local(draft, int_type(), 1)[0]
                                            : add_local_variable(draft, int_type());
  const Term own = local_number(draft);
  const Term is_leader = own.equals(scope.random.below(smallest_group(draft)));
  const Term proposal = grow_value(scope, int_type(), small, scope.random.below(2)).term;
  Nodes statements{scope.build.if_(is_leader, cell.set(proposal)),
                   barrier_for(scope, AddressSpace::local)};
  const Term agreed = declare_temporary(scope, "u", int_type(), cell, statements);
  scope.add(statements.back(), {.bound = small, .uniform = true});
  scope.favoured = {statements.back()->id};
  if (scope.trips > 1) statements.push_back(barrier_for(scope, AddressSpace::local));
  if (const std::optional<Value> place = grow_place(scope))
    statements.push_back(mix_into(scope, *place, {agreed, small}));
  return statements;
}

}  // namespace cldelta::generator
