#include <algorithm>
#include <bit>

#include "generator/data.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

/// The scope of a body, and the scope of the values that decide whether and how often it runs.
struct Nesting {
  Scope header;
  Scope body;
};

Nesting nest(Scope& scope) {
  const bool stays_converged = scope.converged && scope.random.chance(75);
  Nesting nesting{scope, stays_converged ? scope : scope.diverged()};
  nesting.header.only_uniform = stays_converged;
  return nesting;
}

/// Declares a loop's counter in the scope of its body.
Term declare_counter(Scope& body, const Type& type, const Operand& start, std::uint64_t limit,
                     NodePtr& declaration) {
  declaration =
      body.build.variable(body.draft.name("i"), type,
                          start.node ? without_cast(start.node) : body.draft.number(0).node);
  body.add_counter(declaration, limit);
  body.enter_loop(limit);
  return body.draft.use(declaration);
}

/// A value from 0 to `limit` for a loop to count to.
Term grow_trip_count(Scope& header, const Type& type, unsigned& limit) {
  if (header.random.chance(45)) return header.draft.number(limit);
  if (header.in_kernel && has_room_for_input(header.draft) && header.random.chance(35))
    return add_fixed_argument(header.draft, type, limit);
  const unsigned bits =
      limit > 4 ? static_cast<unsigned>(std::bit_width(std::max(limit / 2, 4U))) : 2;
  limit = static_cast<unsigned>(low_bits(bits));
  return grow_variable(header, type, {bits, true}).term;
}

Type draw_counter_type(Scope& scope) {
  if (scope.palette.permits(scope.build.size_type()) && scope.random.chance(6))
    return scope.build.size_type();
  return scope.random.chance(65) ? int_type()
                                 : numeric_type(scope.palette.draw_integer(scope.random));
}

enum class LoopForm : std::uint8_t {
  up,
  striding,
  down,
  decrement_tested,
  tested_last,
  down_to_negative,
  started_late,
  doubling,
  left_midway,
};

Operand first_count(Scope& header, LoopForm form, const Term& end) {
  switch (form) {
    case LoopForm::down:
    case LoopForm::decrement_tested: return end;
    case LoopForm::down_to_negative: return end - 1;
    case LoopForm::started_late: return grow_variable(header, int_type(), {2, true}).term;
    case LoopForm::doubling: return header.draft.number(1);
    default: return 0;
  }
}

/// The loop, without the declaration of its counter.
NodePtr spell_loop(Scope& scope, LoopForm form, const Term& counter, const Term& end,
                   const NodePtr& body) {
  lang::Builder& build = scope.build;
  const Term increment =
      counter.with(scope.random.pick({UnaryOp::post_increment, UnaryOp::pre_increment}));
  const Term decrement =
      counter.with(scope.random.pick({UnaryOp::post_decrement, UnaryOp::pre_decrement}));
  switch (form) {
    case LoopForm::striding:
      return build.for_(nullptr, counter < end,
                        counter.set(scope.random.between(2, 3), BinaryOp::add), body);
    case LoopForm::down: return build.for_(nullptr, counter.differs(0), decrement, body);
    case LoopForm::decrement_tested:
      return build.while_(counter.with(UnaryOp::post_decrement), body);
    case LoopForm::tested_last:
      return build.do_while(body, counter.with(UnaryOp::pre_increment) < end);
    case LoopForm::down_to_negative: return build.for_(nullptr, counter >= 0, decrement, body);
    case LoopForm::doubling:
      return build.for_(nullptr, counter < end, counter.set(2, BinaryOp::multiply), body);
    case LoopForm::left_midway: return build.for_(nullptr, nullptr, increment, body);
    default: return build.for_(nullptr, counter < end, increment, body);
  }
}

/// The `for` as it is or, at times, with a change of another place in its step.
NodePtr with_second_step(Scope& scope, const NodePtr& loop) {
  if (!scope.random.chance(scope.palette.weight("comma", 12))) return loop;
  const std::optional<Value> place = grow_place(scope);
  if (!place) return loop;
  Nodes parts = loop->children;
  parts[2] = scope.build.binary(BinaryOp::comma, parts[2], grow_assignment(scope, *place, 0));
  return lang::with_children(*loop, std::move(parts));
}

/// A loop of a few trips whose counter starts anywhere in its type. An unsigned one may wrap.
Nodes grow_far_loop(Scope& scope, unsigned limit, const BodyMaker& body) {
  Nesting nesting = nest(scope);
  const Type type = numeric_type(scope.palette.draw_integer(scope.random));
  limit = std::min(limit, 7U);
  const Term trips = grow_trip_count(nesting.header, type, limit);
  const unsigned step = scope.random.pick({1U, 1U, 2U, 3U, 4U, 8U});
  const bool goes_up = scope.random.chance(60);
  const bool wraps = !lang::is_signed(type.scalar);
  const unsigned bits = usual_bound(type.scalar).bits;
  // From here the counter ends at the edge of a signed type, and passes that of an unsigned one.
  const std::uint64_t room = wraps ? scope.random.below(limit * step) : limit * step;
  const std::uint64_t edge = goes_up ? low_bits(bits) - room : (wraps ? 0 : ~low_bits(bits)) + room;
  const Term start = scope.random.chance(50)
                         ? scope.draft.term(scope.build.literal(type, edge))
                         : grow_variable(nesting.header, type, {bits - !wraps}).term;
  const BinaryOp op = goes_up ? BinaryOp::add : BinaryOp::subtract;
  Nodes statements;
  const Term counter = declare_temporary(scope, "i", type, without_cast(start), statements);
  nesting.body.add(statements.back(),
                   {.bound = usual_bound(type.scalar), .uniform = nesting.body.converged});
  nesting.body.favoured = {statements.back()->id};
  nesting.body.enter_loop(limit);
  const Term end = declare_temporary(scope, "end", type,
                                     counter.with(op, step > 1 ? trips * step : trips), statements);
  const Term goes_on = wraps || scope.random.chance(30) ? counter.differs(end)
                       : goes_up                        ? counter < end
                                                        : counter > end;
  statements.push_back(scope.build.for_(nullptr, goes_on, counter.set(step, op),
                                        scope.build.block(body(nesting.body))));
  return {scope.build.block(std::move(statements))};
}

std::vector<std::uint64_t> draw_labels(Scope& scope, unsigned count, Scalar scalar, bool is_dense) {
  std::vector<std::uint64_t> labels;
  while (labels.size() < count) {
    const std::uint64_t label = is_dense || scope.random.chance(30)
                                    ? scope.random.below(count + count / 3 + 1)
                                    : draw_scalar(scope.random, scalar, {});
    if (std::find(labels.begin(), labels.end(), label) == labels.end()) labels.push_back(label);
  }
  return labels;
}

}  // namespace

NodePtr grow_branch(Scope& scope, const BodyMaker& body, const BodyMaker& otherwise) {
  Nesting nesting = nest(scope);
  const Term condition = grow_condition(nesting.header, scope.random.chance(25) ? 2 : 1);
  Scope other = nesting.body;
  const NodePtr then = scope.build.block(body(nesting.body));
  return scope.build.if_(condition, then,
                         otherwise ? scope.build.block(otherwise(other)) : nullptr);
}

NodePtr count_up(Scope& scope, const Term& end, std::uint64_t limit, const CountedBodyMaker& body) {
  Scope inner = scope;
  NodePtr declaration;
  const Term counter = declare_counter(inner, int_type(), 0, limit, declaration);
  return scope.build.for_(declaration, counter < end, counter.with(UnaryOp::post_increment),
                          scope.build.block(body(inner, counter)));
}

Nodes grow_counted_loop(Scope& scope, unsigned limit, const CountedBodyMaker& body) {
  Nesting nesting = nest(scope);
  const Type type = draw_counter_type(scope);
  // The end may be a variable that the body changes, which keeps it within its bound.
  const Term end = grow_trip_count(nesting.header, type, limit);
  const auto form = static_cast<LoopForm>(
      scope.random.weighted({44, 10, 9, 9, 9, lang::is_signed(type.scalar) ? 7U : 0U, 8,
                             limit <= 64 ? 3U : 0U, scope.palette.weight("break", 7)}));
  const bool reaches_end =
      form == LoopForm::down || form == LoopForm::tested_last || form == LoopForm::left_midway;
  NodePtr declaration;
  const Term counter = declare_counter(nesting.body, type, first_count(nesting.header, form, end),
                                       limit + reaches_end, declaration);
  Nodes trip;
  if (form == LoopForm::left_midway) {
    if (const std::optional<Value> place = grow_place(nesting.body))
      trip.push_back(grow_assignment(nesting.body, *place, 0));
    trip.push_back(scope.build.if_(counter >= end, scope.build.make(lang::Break{})));
  }
  append(trip, body(nesting.body, counter));
  NodePtr loop = spell_loop(scope, form, counter, end, scope.build.block(std::move(trip)));
  if (loop->is<lang::For>()) loop = with_second_step(scope, loop);

  const std::optional<Value> place = scope.random.chance(15) ? grow_place(scope) : std::nullopt;
  if (!place && loop->is<lang::For>()) {
    Nodes parts = loop->children;
    parts.front() = declaration;
    return {lang::with_children(*loop, std::move(parts))};
  }
  if (loop->is<lang::For>() && scope.random.chance(60)) {
    Nodes parts = loop->children;
    parts.front() = scope.build.assign(counter, declaration->children.front());
    loop = lang::with_children(*loop, std::move(parts));
    declaration = lang::with_children(*declaration, {});
  }
  Nodes statements{declaration, loop};
  if (place) statements.push_back(mix_into(scope, *place, {counter, usual_bound(type.scalar)}));
  return {scope.build.block(std::move(statements))};
}

Nodes grow_loop(Scope& scope, const BodyMaker& body) {
  unsigned limit = scope.trips > 16 ? 2 : scope.random.between(2, scope.trips > 1 ? 5 : 9);
  if (scope.trips == 1 && scope.random.chance(8)) limit = scope.random.between(16, 70);
  if (scope.random.chance(10)) return grow_far_loop(scope, limit, body);
  if (scope.random.chance(18))
    if (Nodes loop = grow_unusual_loop(scope, limit, body); !loop.empty()) return loop;
  return grow_counted_loop(scope, limit, [&](Scope& inner, const Term&) { return body(inner); });
}

NodePtr grow_switch(Scope& scope, unsigned labels, const BodyMaker& body) {
  Nesting nesting = nest(scope);
  const Type type =
      labels > 16 ? uint_type() : numeric_type(scope.palette.draw_integer(scope.random));
  const bool is_dense = labels > 16 || scope.random.chance(75);
  const Bound need =
      is_dense ? Bound{static_cast<unsigned>(std::bit_width(labels)), true} : Bound{};
  const Term selector = grow_variable(nesting.header, type, need).term;
  const std::size_t default_at =
      scope.random.chance(60) ? labels - 1 : scope.random.below(2 * labels);
  Nodes statements;
  std::size_t position = 0;
  for (const std::uint64_t label : draw_labels(scope, labels, type.scalar, is_dense)) {
    statements.push_back(scope.build.make(
        lang::CaseLabel{position++ == default_at ? std::nullopt : std::optional(label)}));
    if (position < labels && scope.random.chance(10)) continue;
    Scope arm = nesting.body;
    const Nodes own = body(arm);
    const auto declares = [](const NodePtr& statement) { return statement->is<lang::Variable>(); };
    append(statements,
           std::any_of(own.begin(), own.end(), declares) ? Nodes{scope.build.block(own)} : own);
    if (position == labels || scope.random.chance(75))
      statements.push_back(scope.build.make(lang::Break{}));
  }
  return scope.build.switch_(selector, scope.build.block(std::move(statements)));
}

Nodes under_some_control(Scope& scope, const BodyMaker& body) {
  switch (
      scope.random.weighted({5, scope.palette.weight("if", 3), scope.palette.weight("loop", 3)})) {
    case 0: return body(scope);
    case 1: return {grow_branch(scope, body)};
    default: return grow_loop(scope, body);
  }
}

Nodes grow_state_machine(Scope& outer, const BodyMaker& body) {
  Scope scope = outer.diverged();
  lang::Builder& build = scope.build;
  const unsigned states = scope.random.between(2, 4);
  Nodes statements;
  const Term start = grow_index(scope, states, 0);
  const Term state = declare_temporary(scope, "state", int_type(), start, statements);
  append(statements, grow_loop(scope, [&](Scope& inner) {
           Nodes arms;
           for (unsigned label = 0; label < states; ++label) {
             Scope arm = inner;
             Nodes own = body(arm);
             Term next = arm.draft.number((label + 1) % states);
             if (arm.random.chance(50)) {
               const Term other = arm.draft.number(arm.random.below(states + 1));
               next = grow_condition(arm, 1).choose(next, other);
             }
             own.push_back(state.set(next));
             append(arms, {build.make(lang::CaseLabel{label}), build.block(std::move(own))});
             if (arm.random.chance(85)) arms.push_back(build.make(lang::Break{}));
           }
           return Nodes{build.switch_(state, build.block(std::move(arms)))};
         }));
  return statements;
}

}  // namespace cldelta::generator
