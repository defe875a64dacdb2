#include <bit>

#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

/// `for (;;) { if (!first) i++; first = 0; if (i >= 4) break; ... }`
Nodes loop_with_first_trip(Scope& inner, unsigned limit, const BodyMaker& body) {
  Nodes statements;
  const Term zero = inner.draft.number(0);
  const Term first =
      declare_temporary(inner, "first", int_type(), inner.draft.number(1), statements);
  const Term counter = declare_temporary(inner, "i", int_type(), zero, statements);
  inner.add_counter(statements.back(), limit + 1);
  const NodePtr step = inner.random.chance(50)
                           ? inner.build.if_(first.equals(0), counter.with(UnaryOp::post_increment))
                           : counter.set(first.choose(zero, counter + 1)).node;
  Nodes trip{step, first.set(0),
             inner.build.if_(counter >= limit, inner.build.make(lang::Break{}))};
  append(trip, body(inner));
  statements.push_back(inner.build.for_(nullptr, nullptr, nullptr, inner.build.block(trip)));
  return statements;
}

/// `for (float f = 0; f < 4; f += 1)`, also downward.
Nodes loop_of_floats(Scope& inner, unsigned limit, const BodyMaker& body) {
  const Type type = numeric_type(Scalar::f32);
  if (!inner.palette.permits(type)) return {};
  const auto number = [&](unsigned value) { return inner.build.number(type, value); };
  const bool goes_up = inner.random.chance(65);
  const NodePtr declaration =
      inner.build.variable(inner.draft.name("f"), type, number(goes_up ? 0 : limit));
  inner.add_counter(declaration, limit + 1);
  const Term counter = inner.draft.use(declaration);
  const NodePtr end = number(goes_up ? limit : 0);
  const Term goes_on = inner.random.chance(25) ? counter.differs(end)
                       : goes_up               ? counter < end
                                               : counter > end;
  const Term step = counter.set(number(1), goes_up ? BinaryOp::add : BinaryOp::subtract);
  return {inner.build.for_(declaration, goes_on, step, inner.build.block(body(inner)))};
}

/// `for (; i < j; i++, j--)`
Nodes loop_from_both_ends(Scope& inner, unsigned limit, const BodyMaker& body) {
  Nodes statements;
  const Term low = declare_temporary(inner, "i", int_type(), inner.draft.number(0), statements);
  inner.add_counter(statements.back(), limit + 1);
  const Term high =
      declare_temporary(inner, "j", int_type(), inner.draft.number(limit), statements);
  inner.add_counter(statements.back(), limit + 1);
  const Term step =
      low.with(UnaryOp::post_increment).with(BinaryOp::comma, high.with(UnaryOp::post_decrement));
  statements.push_back(inner.build.for_(nullptr, low < high, step, inner.build.block(body(inner))));
  return statements;
}

/// `for (int i = 0; i < n && i < 4; i++)`: only the most trips are known.
Nodes loop_with_two_ends(Scope& inner, unsigned limit, const BodyMaker& body) {
  Scope header = inner.converged ? inner.uniform() : inner;
  const Type type = numeric_type(inner.palette.draw_integer(inner.random));
  Nodes statements;
  const Term end =
      declare_temporary(inner, "end", type, grow_variable(header, type, {3}).term, statements);
  const NodePtr declaration =
      inner.build.variable(inner.draft.name("i"), int_type(), inner.draft.number(0));
  inner.add_counter(declaration, limit + 1);
  const Term counter = inner.draft.use(declaration);
  const Term goes_on =
      inner.random.chance(50)
          ? (counter < end)
                .with(inner.random.pick({BinaryOp::logical_and, BinaryOp::bit_and}),
                      counter < limit)
          : counter < (end < limit).choose(end.to(int_type()), inner.draft.number(limit));
  statements.push_back(inner.build.for_(declaration, goes_on, counter.with(UnaryOp::post_increment),
                                        inner.build.block(body(inner))));
  return statements;
}

}  // namespace

Nodes grow_unusual_loop(Scope& scope, unsigned limit, const BodyMaker& body) {
  Scope inner = scope;
  inner.enter_loop(limit);
  const auto form = scope.random.pick(
      {loop_with_first_trip, loop_of_floats, loop_from_both_ends, loop_with_two_ends});
  Nodes statements = form(inner, limit, body);
  return statements.size() > 1 ? Nodes{scope.build.block(std::move(statements))} : statements;
}

}  // namespace cldelta::generator
