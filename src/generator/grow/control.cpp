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
Term add_counter(Scope& body, const Type& type, const Operand& start, std::uint64_t limit,
                 NodePtr& declaration) {
  declaration =
      body.build.variable(body.draft.name("i"), type,
                          start.node ? without_cast(start.node) : body.draft.number(0).node);
  const Bound bound{static_cast<unsigned>(std::bit_width(limit)), true};
  body.add(declaration, {.bound = bound, .uniform = body.converged, .limit = limit});
  body.trips *= static_cast<unsigned>(std::min<std::uint64_t>(limit, 1 << 12));
  body.may_break = !body.converged;
  return body.draft.use(declaration);
}

/// A value from 0 to `limit` for a loop to count to.
Term grow_trip_count(Scope& header, const Type& type, unsigned& limit) {
  if (header.random.chance(45)) return header.draft.number(limit);
  if (header.in_kernel && has_room_for_input(header.draft) && header.random.chance(35))
    return add_fixed_argument(header.draft, type, limit);
  const unsigned bits = limit > 4 ? 3 : 2;
  limit = static_cast<unsigned>(low_bits(bits));
  return grow_variable(header, type, {bits, true}).term;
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
  const Term counter = add_counter(inner, int_type(), 0, limit, declaration);
  return scope.build.for_(declaration, counter < end, counter.with(UnaryOp::post_increment),
                          scope.build.block(body(inner, counter)));
}

Nodes grow_loop(Scope& scope, const BodyMaker& body) {
  Nesting nesting = nest(scope);
  lang::Builder& build = scope.build;
  const Type type =
      scope.random.chance(65) ? int_type() : numeric_type(scope.palette.draw_integer(scope.random));
  unsigned limit = scope.trips > 16 ? 2 : scope.random.between(2, scope.trips > 1 ? 5 : 9);
  if (scope.trips == 1 && scope.random.chance(8)) limit = scope.random.between(16, 70);
  // The end may be a variable that the body changes, which keeps it within its bound.
  const Term end = grow_trip_count(nesting.header, type, limit);
  const std::size_t form = scope.random.weighted({50, 12, 14, 12, 12});
  const bool counts_down = form == 2 || form == 3;
  NodePtr declaration;
  const Term counter = add_counter(nesting.body, type, counts_down ? Operand(end) : Operand(0),
                                   limit + (form == 2 || form == 4), declaration);
  const NodePtr block = build.block(body(nesting.body));
  switch (form) {
    case 0:
      return {build.for_(declaration, counter < end, counter.with(UnaryOp::post_increment), block)};
    case 1:
      return {build.for_(declaration, counter < end,
                         counter.set(scope.random.between(2, 3), BinaryOp::add), block)};
    case 2:
      return {
          build.for_(declaration, counter.differs(0), counter.with(UnaryOp::pre_decrement), block)};
    case 3:
      return {
          build.block({declaration, build.while_(counter.with(UnaryOp::post_decrement), block)})};
    default:
      return {build.block(
          {declaration, build.do_while(block, counter.with(UnaryOp::pre_increment) < end)})};
  }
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

}  // namespace cldelta::generator
