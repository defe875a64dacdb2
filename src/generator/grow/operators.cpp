#include <algorithm>

#include "generator/data.h"
#include "generator/feature_names.h"
#include "generator/grow/patterns.h"
#include "generator/grow/values.h"

namespace cldelta::generator {
namespace {

/// The operation, without those casts of its operands that the operator implies.
Term operate(const Term& left, BinaryOp op, const Term& right) {
  const Type common = lang::common_type(left.type(), right.type());
  const auto keeps_type = [&](const NodePtr& first, const NodePtr& second) {
    return lang::same_type(lang::common_type(first->type, second->type), common);
  };
  const auto bare = [&](const Term& operand) {
    const bool is_splat = operand.node->is<lang::Cast>() && operand.type().is_vector() &&
                          operand.node->child(0).type.scalar == common.scalar;
    if (is_splat) return operand.node->children.front();
    const NodePtr uncast = without_cast(operand);
    const auto* literal = uncast->get_if<lang::Literal>();
    const bool is_unchanged =
        literal && uncast->type.scalar == Scalar::i32 && common.scalar == Scalar::i32 &&
        meets(bound_of(Scalar::i32, literal->bits), usual_bound(operand.type().scalar));
    return is_unchanged || lang::same_type(operand.type(), common) ? uncast : operand.node;
  };
  const NodePtr second = keeps_type(left, bare(right)) ? bare(right) : right.node;
  const NodePtr first = keeps_type(bare(left), second) ? bare(left) : left.node;
  return Term{left.build, first}.with(op, second);
}

/// A left operand is seldom a literal, or much would fold away.
Value grow_left(Scope& scope, const Type& type, const Bound& need, int depth) {
  const int own = operand_depth(scope, depth);
  if (own <= 0 && scope.random.chance(80)) return grow_variable(scope, type, need);
  return grow_value(scope, type, need, own);
}

Value grow_right(Scope& scope, const Type& type, const Bound& need, int depth) {
  if (scope.random.chance(12)) return grow_literal(scope, type, need);
  return grow_value(scope, type, need, operand_depth(scope, depth));
}

/// +, - or * whose result must fit in `bits`.
std::optional<Value> grow_bounded(Scope& scope, BinaryOp op, const Type& type, unsigned bits,
                                  int depth) {
  if (bits < 4) return std::nullopt;
  const bool multiplies = op == BinaryOp::multiply;
  const unsigned left_bits = multiplies ? scope.random.between(bits / 3, bits - 2) : bits - 1;
  const Value left = grow_left(scope, type, {left_bits}, depth);
  const unsigned right_bits = multiplies ? bits - 1 - left.bound.bits : bits - 1;
  const Value right = grow_right(scope, type, {right_bits}, depth);
  const Term result = operate(left.term, op, right.term);
  const Bound bound{(multiplies ? left.bound.bits + right.bound.bits
                                : std::max(left.bound.bits, right.bound.bits)) +
                        1,
                    left.bound.natural && right.bound.natural && op != BinaryOp::subtract};
  return Value{result, converted(bound, result.type().scalar)};
}

std::optional<Value> grow_float_binary(Scope& scope, BinaryOp op, const Type& type,
                                       const Bound& need, int depth) {
  if (op > BinaryOp::divide) return std::nullopt;
  // A product may fuse with an addition, even in a later statement, unless it is exact.
  const bool is_inexact = op >= BinaryOp::multiply || scope.draft.rounds_loosely(type.scalar);
  if (need.grade == Grade::whole || (is_inexact && need.grade != Grade::inexact)) {
    if (op == BinaryOp::divide) return std::nullopt;
    return grow_bounded(scope, op, type, need.bits, depth);
  }
  Bound operands = need;
  if (need.grade == Grade::inexact && scope.random.chance(55))
    operands = scope.random.chance(70) ? finite_bound : exact_bound;
  const Value left = grow_left(scope, type, operands, depth);
  if (op == BinaryOp::divide && scope.draft.relaxes_math())
    return Value{left.term / grow_divisor(scope, type, depth), inexact_bound};
  const Value right = grow_right(scope, type, operands, depth);
  return Value{operate(left.term, op, right.term), is_inexact ? inexact_bound : operands};
}

Value grow_shift(Scope& scope, BinaryOp op, const Type& type, int depth) {
  const Value left = grow_left(scope, type, {}, depth);
  const Term result = left.term.with(op, grow_shift_count(scope, type, depth - 1));
  return {result, op == BinaryOp::shift_right ? left.bound : usual_bound(result.type().scalar)};
}

/// `!x`, `!!x` or `x && y`, of numbers that are no truth values.
Term grow_test_for_zero(Scope& scope, int depth) {
  const auto operand = [&] {
    // Before OpenCL C 1.2 these take no floats.
    const Scalar scalar = scope.draft.dialect.target.language_version >= 120
                              ? scope.palette.draw_scalar(scope.random)
                              : scope.palette.draw_integer(scope.random);
    return grow_left(scope, numeric_type(scalar), scope.random.chance(50) ? Bound{2} : exact_bound,
                     depth)
        .term;
  };
  const Term first = operand();
  if (scope.random.chance(scope.palette.weight("logical", 35))) {
    const BinaryOp op = scope.random.pick({BinaryOp::logical_and, BinaryOp::logical_or});
    return first.with(op, operand());
  }
  const Term is_zero = first.with(UnaryOp::logical_not);
  return scope.random.chance(70) ? is_zero : is_zero.with(UnaryOp::logical_not);
}

}  // namespace

int operand_depth(Scope& scope, int depth) { return depth - 1 - scope.random.chance(35); }

Term grow_shift_count(Scope& scope, const Type& shifted, int depth) {
  const unsigned width = lang::bit_width(lang::promoted(shifted).scalar);
  switch (scope.random.weighted({55, 5, 40})) {
    case 0: return scope.draft.number(scope.random.between(1, lang::bit_width(shifted.scalar) - 1));
    case 1: return scope.draft.number(scope.random.between(width - 1, 2 * width + 1));
    default: break;
  }
  const Scalar scalar =
      shifted.is_vector() ? shifted.scalar : scope.palette.draw_integer(scope.random);
  const Type type = numeric_type(scalar, scope.random.chance(75) ? shifted.lanes : 1);
  return grow_left(scope, type, {}, depth).term;
}

Term grow_divisor(Scope& scope, const Type& type, int depth) {
  if (type.is_floating())
    return grow_divisor(scope, numeric_type(Scalar::i32, type.lanes), depth).to(type);
  if (scope.random.chance(55)) {
    const Bound size = scope.random.chance(60) ? Bound{7} : Bound{};
    std::uint64_t bits = draw_scalar(scope.random, type.scalar, size);
    if (scope.random.chance(30))
      bits =
          low_bits(scope.random.between(1, std::min(size.bits, lang::bit_width(type.scalar)) - 2)) +
          1;
    if (bits + 1 <= 2) bits = scope.random.between(3, 13);
    return scope.draft.term(scope.build.literal(type, bits));
  }
  if (!lang::is_signed(type.scalar)) return (grow_left(scope, type, {}, depth).term | 1).to(type);
  if (scope.random.chance(50)) return (grow_left(scope, type, {64, true}, depth).term | 1).to(type);
  return ((grow_left(scope, type, {}, depth).term | 2) & -2).to(type);
}

std::optional<Value> grow_binary(Scope& scope, BinaryOp op, const Type& type, const Bound& wanted,
                                 int depth) {
  const Bound need = tightened(wanted, type.scalar);
  const Type computed = lang::promoted(type);
  if (!scope.palette.permits(feature_of(op), computed)) return std::nullopt;
  if (type.is_floating()) return grow_float_binary(scope, op, type, need, depth);
  if (lang::is_shift(op)) return grow_shift(scope, op, type, depth);

  const Bound all = usual_bound(computed.scalar);
  const bool is_free = meets(usual_bound(type.scalar), need);
  if (op <= BinaryOp::multiply && (lang::is_signed(computed.scalar) || !is_free))
    return grow_bounded(scope, op, type, is_free ? all.bits : need.bits, depth);
  const Value left = grow_left(scope, type, need, depth);
  if (op == BinaryOp::divide || op == BinaryOp::remainder) {
    const Bound bound{left.bound.bits, all.natural};
    return Value{operate(left.term, op, grow_divisor(scope, type, depth)), bound};
  }
  const Value right = grow_right(scope, type, need, depth);
  return Value{operate(left.term, op, right.term),
               op <= BinaryOp::multiply ? all : either(left.bound, right.bound)};
}

Term grow_comparison(Scope& scope, const Type& operands, int depth) {
  const auto op = static_cast<BinaryOp>(scope.random.between(
      static_cast<unsigned>(BinaryOp::less), static_cast<unsigned>(BinaryOp::not_equal)));
  // Few large numbers are equal.
  const bool wants_small = op >= BinaryOp::equal && scope.random.chance(60);
  const Bound need = wants_small ? Bound{2} : exact_bound;
  const Value left = grow_left(scope, operands, need, depth);
  return operate(left.term, op, grow_right(scope, operands, need, depth).term);
}

Term grow_condition(Scope& scope, int depth) {
  const Palette& palette = scope.palette;
  const unsigned nests = depth > 1 ? 1 : 0;
  const unsigned lanes = palette.draw_lanes(scope.random);
  const unsigned reduces = lanes > 1 && palette.permits("any") && palette.permits("all") ? 1 : 0;
  switch (scope.random.weighted({60, 14, nests * palette.weight("logical", 25),
                                 nests * palette.weight("not", 5), palette.weight("logical", 8),
                                 palette.weight("not", 7),
                                 reduces * palette.weight("relational", 15)})) {
    case 0: return grow_comparison(scope, numeric_type(palette.draw_scalar(scope.random)), depth);
    case 1: {
      const Term flags =
          grow_left(scope, numeric_type(palette.draw_integer(scope.random)), {}, depth).term;
      return flags & (1 << scope.random.below(4U));
    }
    case 2: {
      const BinaryOp op = scope.random.pick({BinaryOp::logical_and, BinaryOp::logical_or});
      const Term left = grow_condition(scope, depth - 1);
      return left.with(op, grow_condition(scope, depth - 1));
    }
    case 3: return grow_condition(scope, depth - 1).with(UnaryOp::logical_not);
    case 4: return grow_pattern_condition(scope);
    case 5: return grow_test_for_zero(scope, depth);
    default: {
      const char* name = scope.random.pick({"any", "all"});
      const Type operands = numeric_type(palette.draw_scalar(scope.random), lanes);
      return scope.draft.term(
          scope.build.builtin_call(name, int_type(), {grow_comparison(scope, operands, depth)}));
    }
  }
}

}  // namespace cldelta::generator
