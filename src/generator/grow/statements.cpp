#include "generator/grow/statements.h"

#include "generator/grow/aggregates.h"
#include "generator/grow/changes.h"
#include "generator/grow/collectives.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/pointers.h"

namespace cldelta::generator {
namespace {

BodyMaker some_statements(int depth) {
  return [depth](Scope& inner) {
    return grow_statements(inner, inner.random.between(1, 2), depth - 1);
  };
}

Nodes grow_plain_assignment(Scope& scope, int) {
  const std::optional<Value> place = grow_place(scope);
  if (!place) return {};
  // Such a value differs between work-items only through the path that they took.
  Scope from = scope.random.chance(10) ? scope.uniform() : scope;
  return {grow_assignment(from, *place, static_cast<int>(scope.random.weighted({25, 50, 25})))};
}

/// Assignments within an expression, where only a comma or a condition orders them.
Nodes grow_sequence(Scope& scope, int) {
  const std::optional<Value> place = grow_place(scope);
  if (!place || !place->term.type().is_scalar()) return {};
  const Term first = scope.draft.term(grow_assignment(scope, *place, 0));
  if (scope.random.chance(50) && place->term.type().is_integral()) {
    const BinaryOp op = scope.random.pick({BinaryOp::logical_and, BinaryOp::logical_or});
    return {grow_condition(scope, 1).with(op, first)};
  }
  return {first.with(BinaryOp::comma, grow_plain_assignment(scope, 0).front())};
}

Nodes grow_if(Scope& scope, int depth) {
  if (depth <= 0) return {};
  const bool has_else = scope.random.chance(40);
  return {grow_branch(scope, some_statements(depth), has_else ? some_statements(depth) : nullptr)};
}

Nodes grow_any_loop(Scope& scope, int depth) {
  return depth > 0 && scope.trips <= 64 ? grow_loop(scope, some_statements(depth)) : Nodes{};
}

Nodes grow_small_switch(Scope& scope, int depth) {
  if (depth <= 0) return {};
  return {grow_switch(scope, scope.random.between(2, 4),
                      [&](Scope& arm) { return grow_statements(arm, 1, depth - 2); })};
}

Nodes grow_any_state_machine(Scope& scope, int depth) {
  if (depth <= 1 || scope.trips > 8 || !scope.palette.permits("loop")) return {};
  return grow_state_machine(scope, [](Scope& arm) { return grow_statements(arm, 1, 0); });
}

/// Uses the value of an assignment or an increment.
Nodes grow_used_assignment(Scope& scope, int) {
  const std::optional<Value> place = grow_place(scope);
  if (!place || place->bound.grade > Grade::finite) return {};
  Nodes statements;
  const NodePtr change = grow_assignment(scope, *place, 0);
  const bool is_apart = scope.random.chance(40);
  const Term value = declare_temporary(scope, "t", lang::unqualified(place->term.type()),
                                       is_apart ? nullptr : change, statements);
  if (is_apart) statements.push_back(value.set(change));
  statements.push_back(grow_reduction(scope, *grow_place(scope), {value, place->bound}));
  return statements;
}

/// A conditional jump, and a statement for it to skip. A converged group takes it together.
Nodes jump_if(Scope& scope, const NodePtr& jump) {
  Scope header = scope.converged ? scope.uniform() : scope;
  Nodes statements{scope.build.if_(grow_condition(header, 1), jump)};
  append(statements, grow_plain_assignment(scope, 0));
  return statements;
}

Nodes grow_break(Scope& scope, int) {
  if (!scope.may_break && !(scope.converged && scope.in_loop)) return {};
  return jump_if(scope, scope.random.chance(55) ? scope.build.make(lang::Break{})
                                                : scope.build.make(lang::Continue{}));
}

/// Every other group leaves the kernel, and the rest go on to their barriers.
Nodes grow_group_return(Scope& scope, int) {
  if (!scope.converged || !scope.in_kernel) return {};
  return {scope.build.if_(group_number(scope.draft) & 1, scope.build.return_(nullptr, {}))};
}

Nodes grow_return(Scope& scope, int) {
  if (!scope.result) return {};
  const NodePtr& result = scope.result->declaration;
  return jump_if(scope, scope.build.return_(scope.draft.use(result), result->type));
}

Nodes grow_goto(Scope& scope, int) {
  return scope.exit == NodeId::none ? Nodes{}
                                    : jump_if(scope, scope.build.make(lang::Goto{scope.exit}));
}

/// Statements with a label after them, that a `goto` in them leads to.
Nodes grow_skippable(Scope& scope, int depth) {
  if (depth <= 0 || scope.exit != NodeId::none || scope.trips > 64) return {};
  Scope inner = scope.diverged();
  const NodePtr label = scope.build.make(lang::Label{scope.draft.name("skip")});
  inner.exit = label->id;
  const BodyMaker leaving = [&](Scope& level) {
    if (level.trips <= 16 && level.palette.has("loop") && level.random.chance(60))
      return grow_loop(level, leaving);
    Nodes statements = grow_statements(level, level.random.below(2U), depth - 1);
    append(statements, grow_goto(level, 0));
    return statements;
  };
  Nodes statements = leaving(inner);
  append(statements, grow_plain_assignment(inner, 0));
  return {scope.build.block({scope.build.block(std::move(statements)), label})};
}

Nodes grow_record_copy(Scope& scope, int) {
  for (const Source& source : scope.locals) {
    const Type& whole = source.declaration->type;
    Type type = lang::innermost_element(whole.is_pointer() ? *whole.element : whole);
    if (!source.facts.writable || !type.is_record() || !scope.random.chance(70)) continue;
    const NodePtr field = scope.random.pick(find_record(scope.draft, type)->children);
    if (const Type& part = lang::innermost_element(field->type); part.is_record()) type = part;
    const Term target = *pick_record(scope, source, type);
    return {target.set(grow_record_value(scope, type, 1))};
  }
  return {};
}

Nodes grow_barrier(Scope& scope, int) {
  if (!scope.converged) return {};
  return {barrier_for(scope, scope.random.pick({AddressSpace::local, AddressSpace::global}))};
}

struct StatementProduction {
  std::string_view feature;
  unsigned weight;
  Nodes (*grow)(Scope&, int depth);  ///< Nothing if it does not suit the scope.
};

constexpr StatementProduction statement_productions[] = {
    {"", 36, grow_plain_assignment},
    {"comma", 2, grow_sequence},
    {"if", 18, grow_if},
    {"loop", 22, grow_any_loop},
    {"switch", 5, grow_small_switch},
    {"switch", 4, grow_any_state_machine},
    {"", 3, grow_used_assignment},
    {"", 7, grow_updates},
    {"", 5, grow_late_value},
    {"increment", 9, grow_cursor},
    {"break", 26, grow_break},
    {"return", 8, grow_return},
    {"goto", 8, grow_goto},
    {"goto", 6, grow_skippable},
    {"pointer", 5, grow_aliasing},
    {"pointer", 3, grow_indirection},
    {"pointer-to-pointer", 4, grow_indirection},
    {"pointer-compare", 7, grow_pointer_walk},
    {"pointer-cast", 5, grow_byte_access},
    {"pointer-cast", 6, grow_lane_access},
    {"address-space", 5, grow_named_space},
    {"record-copy", 22, grow_record_copy},
    {"return", 2, grow_group_return},
    {"loop", 5, [](Scope& scope, int) { return grow_loop_idiom(scope); }},
    {"call", 5, [](Scope& scope, int) { return grow_procedure_call(scope); }},
    {"", 16, grow_barrier},
    {"local", 5, [](Scope& scope, int) { return grow_agreement(scope); }},
    {"collective", 16, [](Scope& scope, int) { return grow_collective(scope); }},
    {"", 22, [](Scope& scope, int) { return grow_exchange(scope); }},
};

}  // namespace

Nodes grow_statements(Scope& scope, unsigned count, int depth) {
  std::vector<unsigned> weights;
  for (const StatementProduction& production : statement_productions)
    weights.push_back(scope.palette.weight(production.feature, production.weight));
  Nodes statements;
  for (unsigned tries = 0; count > 0 && tries < 40; ++tries) {
    const Nodes grown = statement_productions[scope.random.weighted(weights)].grow(scope, depth);
    append(statements, grown);
    count -= !grown.empty();
  }
  return statements;
}

}  // namespace cldelta::generator
