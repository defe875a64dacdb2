#include "generator/grow/values.h"

#include <algorithm>

#include "generator/data.h"
#include "generator/feature_names.h"
#include "generator/grow/aggregates.h"
#include "generator/grow/patterns.h"

namespace cldelta::generator {
namespace {

std::optional<Value> grow_any_binary(Scope& scope, const Type& type, const Bound& need, int depth) {
  constexpr unsigned usual[] = {20, 14, 18, 7, 6, 8, 7, 10, 7, 8};  // From add to shift_right.
  std::vector<unsigned> weights(type.is_floating() ? 4 : std::size(usual));
  for (std::size_t op = 0; op < weights.size(); ++op)
    weights[op] =
        scope.palette.weight(feature_of(static_cast<BinaryOp>(op)), usual[op]) + (op == 0);
  return grow_binary(scope, static_cast<BinaryOp>(scope.random.weighted(weights)), type, need,
                     depth);
}

std::optional<Value> grow_negation(Scope& scope, const Type& type, const Bound& need, int depth) {
  if (need.grade == Grade::whole && need.bits < 2) return std::nullopt;
  const Value operand = grow_value(scope, type, {need.bits - 1, false, need.grade}, depth - 1);
  const Term result = -operand.term;
  return Value{result, converted({operand.bound.bits + 1, false, operand.bound.grade},
                                 result.type().scalar)};
}

std::optional<Value> grow_complement(Scope& scope, const Type& type, const Bound& need, int depth) {
  if (type.is_floating()) return std::nullopt;
  const Value operand = grow_value(scope, type, need, depth - 1);
  const Term result = ~operand.term;
  return Value{result, converted({operand.bound.bits}, result.type().scalar)};
}

std::optional<Value> grow_truth(Scope& scope, const Type& type, const Bound&, int depth) {
  if (type.is_scalar()) {
    const Term condition = grow_condition(scope, depth);
    const auto* binary = condition.node->get_if<lang::Binary>();
    return Value{condition, {binary && binary->op == BinaryOp::bit_and ? 4U : 1U, true}};
  }
  const Type operands = numeric_type(scope.palette.draw_scalar(scope.random), type.lanes);
  Term result = grow_comparison(scope, operands, depth);
  if (scope.random.chance(scope.palette.weight("logical", 20))) {
    const BinaryOp op = scope.random.pick({BinaryOp::logical_and, BinaryOp::logical_or});
    result = result.with(op, grow_term(scope, result.type(), depth - 2));
  }
  if (scope.random.chance(scope.palette.weight("not", 15)))
    result = result.with(UnaryOp::logical_not);
  return Value{result, {0}};
}

/// A vector whose highest bits choose lanes of that type.
Term grow_mask(Scope& scope, const Type& type, int depth) {
  const Type integers = integer_like(type, scope.random.chance(70));
  return scope.palette.permits(integers) && scope.random.chance(25)
             ? grow_term(scope, integers, depth - 1)
             : grow_comparison(scope, type, depth);
}

std::optional<Value> grow_plus(Scope& scope, const Type& type, const Bound& need, int depth) {
  const Value operand = grow_value(scope, type, need, depth - 1);
  return Value{operand.term.with(UnaryOp::plus), operand.bound};
}

/// Integers of two types meet, and the usual conversions decide the type of the result.
std::optional<Value> grow_mixed_operands(Scope& scope, const Type& type, const Bound&, int depth) {
  if (!type.is_scalar() || !type.is_integral()) return std::nullopt;
  const Type other = numeric_type(scope.palette.draw_integer(scope.random));
  if (other.scalar == type.scalar) return std::nullopt;
  const Term left = grow_term(scope, type, operand_depth(scope, depth));
  const Term right = grow_term(scope, other, operand_depth(scope, depth));
  const Type common = lang::common_type(type, other);
  const unsigned wraps = lang::is_signed(common.scalar) ? 0 : 2;
  const auto op = static_cast<BinaryOp>(
      scope.random.weighted({wraps, wraps, wraps, 0, 0, 1, 1, 1, 0, 0, 2, 1, 2, 1, 1, 1}));
  if (!scope.palette.permits(feature_of(op), common)) return std::nullopt;
  const Term result = scope.random.chance(scope.palette.weight("conditional", 20))
                          ? grow_condition(scope, 1).choose(left, right)
                          : left.with(op, right);
  return Value{result, usual_bound(result.type().scalar)};
}

/// A member of a struct or union that may be no object: the result of a call, or of `?:`.
std::optional<Value> grow_member(Scope& scope, const Type&, const Bound&, int depth) {
  if (scope.only_uniform || scope.calls >= 2 || scope.trips > 64) return std::nullopt;
  const Type record = grow_record_type(scope, 0);
  const NodePtr field = scope.random.pick(find_record(scope.draft, record)->children);
  if (!field->type.is_numeric()) return std::nullopt;
  return Value{grow_record_value(scope, record, depth).dot(*field),
               usual_bound(field->type.scalar)};
}

std::optional<Value> grow_character(Scope& scope, const Type&, const Bound&, int) {
  if (!scope.palette.permits("char") || !scope.palette.permits("constant")) return std::nullopt;
  const std::string text = scope.random.pick({"0123456789abcdef", "ok", "a\tb\n", "\x80\xff"});
  const Term letters = scope.draft.term(string_literal(scope, text));
  return Value{letters[grow_index(scope, text.size() + 1, 0)], usual_bound(Scalar::i8)};
}

std::optional<Value> grow_choice(Scope& scope, const Type& type, const Bound& need, int depth) {
  const Term condition = type.is_vector() && scope.random.chance(70)
                             ? grow_mask(scope, type, depth - 1)
                             : grow_condition(scope, depth - 1);
  const Value if_true = grow_value(scope, type, need, operand_depth(scope, depth));
  const Value if_false = grow_value(scope, type, need, operand_depth(scope, depth));
  return Value{condition.choose(if_true.term, if_false.term),
               either(if_true.bound, if_false.bound)};
}

std::optional<Value> grow_from_lanes(Scope& scope, const Type& type, const Bound& need, int depth) {
  const Type other = numeric_type(type.scalar, scope.palette.draw_lanes(scope.random));
  if (!other.is_vector()) return std::nullopt;
  const Value vector = grow_value(scope, other, need, depth - 1);
  return Value{pick_lanes(scope, vector.term, type.lanes, false), vector.bound};
}

std::optional<Value> grow_from_parts(Scope& scope, const Type& type, const Bound& need, int depth) {
  if (!type.is_vector()) return std::nullopt;
  Nodes parts;
  Bound bound{0, true};
  for (unsigned left = type.lanes; left > 0;) {
    unsigned lanes = scope.random.pick({1U, 1U, 2U, 3U, 4U});
    if (left >= 8) lanes = type.lanes / 2;
    if (lanes > left || lanes == type.lanes) lanes = 1;
    const Value part = grow_value(scope, numeric_type(type.scalar, lanes), need, depth - 2);
    parts.push_back(part.term);
    bound = either(bound, part.bound);
    left -= lanes;
  }
  return Value{scope.draft.term(scope.build.vector_literal(type, std::move(parts))), bound};
}

/// An element of an array that has no name.
std::optional<Value> grow_lookup(Scope& scope, const Type& type, const Bound& need, int) {
  if (!type.is_scalar()) return std::nullopt;
  const Type array = lang::array_of(type, scope.random.between(2, 4));
  Nodes elements;
  while (elements.size() < array.length)
    elements.push_back(grow_leaf(scope, type, need).term.to(type));
  const NodePtr list = scope.build.make(lang::InitList{}, array, std::move(elements));
  const Term literal = scope.draft.term(scope.build.make(lang::CompoundLiteral{}, array, {list}));
  return Value{literal[grow_index(scope, array.length, 0)], need};
}

std::optional<Value> grow_type_query(Scope& scope, const Type& type, const Bound&, int) {
  if (!type.is_scalar()) return std::nullopt;
  lang::TypeQuery query{lang::TypeQuery::What::size, scope.palette.draw_numeric(scope.random)};
  if (scope.random.chance(40) && scope.draft.dialect.target.language_version >= 110)
    query.what = lang::TypeQuery::What::vec_step;
  else if (scope.random.chance(30))
    query.operand = lang::array_of(query.operand, 3);
  const NodePtr number = scope.build.make(query, scope.build.size_type());
  return Value{scope.draft.term(scope.build.cast(number, int_type())), {9, true}};
}

std::optional<Value> grow_enumerator(Scope& scope, const Type& type, const Bound& need, int) {
  if (!type.is_scalar() || !type.is_integral()) return std::nullopt;
  const std::uint64_t bits =
      draw_scalar(scope.random, Scalar::i32, {std::min(need.bits, 31U), true});
  return Value{declare_enumerator(scope.draft, bits), bound_of(Scalar::i32, bits)};
}

struct ValueProduction {
  std::string_view feature;
  unsigned weight;
  std::optional<Value> (*grow)(Scope&, const Type&, const Bound&, int depth);
};

constexpr ValueProduction value_productions[] = {
    {"", 44, grow_any_binary},
    {"negate", 3, grow_negation},
    {"complement", 3, grow_complement},
    {"compare", 5, grow_truth},
    {"conditional", 9, grow_choice},
    {"swizzle", 5, grow_from_lanes},
    {"vector", 7, grow_from_parts},
    {"", 10, grow_conversion},
    {"as", 3, grow_reinterpretation},
    {"", 16, grow_builtin_call},
    {"", 9, grow_idiom},
    {"", 8, grow_pattern},
    {"compound-literal", 2, grow_lookup},
    {"enum", 1, grow_enumerator},
    {"sizeof", 1, grow_type_query},
    {"call", 4, grow_helper_call},
    {"negate", 1, grow_plus},
    {"", 6, grow_mixed_operands},
    {"struct", 2, grow_member},
    {"string", 1, grow_character},
};

}  // namespace

Value grow_value(Scope& scope, const Type& type, const Bound& wanted, int depth) {
  const Bound need = tightened(wanted, type.scalar);
  if (depth <= 0) return grow_leaf(scope, type, need);
  if (type.scalar == Scalar::boolean) return {grow_condition(scope, depth).to(type), need};
  std::vector<unsigned> weights;
  for (const ValueProduction& production : value_productions)
    weights.push_back(scope.palette.weight(production.feature, production.weight));
  for (int tries = 0; tries < 4; ++tries) {
    const ValueProduction& production = value_productions[scope.random.weighted(weights)];
    if (const std::optional<Value> value = production.grow(scope, type, need, depth))
      return adapt(scope, *value, type, need);
  }
  return grow_leaf(scope, type, need);
}

Term grow_term(Scope& scope, const Type& type, int depth) {
  return grow_value(scope, type, usual_bound(type.scalar), depth).term;
}

}  // namespace cldelta::generator
