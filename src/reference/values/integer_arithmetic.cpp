#include <cassert>

#include "reference/values/arithmetic.h"
#include "reference/values/integer_operation.h"

namespace cldelta::reference::values {
namespace {

using lang::BinaryOp;

/// The bits that are set in every value of a range, and those that are set in some.
struct KnownBits {
  Wide surely = 0;
  Wide perhaps = 0;
};

KnownBits known_bits(const IntegerRange& range) {
  const auto differing = static_cast<std::uint64_t>(range.low ^ range.high);
  const Wide varying = (Wide{1} << std::bit_width(differing)) - 1;
  return {range.low & ~varying, range.low | varying};
}

IntegerRange bound_bit_and(Scalar, const IntegerBox& box) {
  const KnownBits a = known_bits(box[0]);
  const KnownBits b = known_bits(box[1]);
  IntegerRange range{a.surely & b.surely, a.perhaps & b.perhaps};
  for (const IntegerRange& operand : {box[0], box[1]})
    if (operand.low >= 0) range.high = std::min(range.high, operand.high);
  // A mask that keeps every varying bit only shifts the range, as when it clears a float's sign.
  for (const auto& [varying, mask] : {std::pair{box[0], box[1]}, std::pair{box[1], box[0]}}) {
    const KnownBits bits = known_bits(varying);
    if (mask.is_point() && ((bits.surely ^ bits.perhaps) & ~mask.low) == 0)
      return {varying.low & mask.low, varying.high & mask.low};
  }
  return range;
}

IntegerRange complemented(const IntegerRange& range) { return {~range.high, ~range.low}; }

IntegerRange bound_bit_or(Scalar type, const IntegerBox& box) {
  return complemented(bound_bit_and(type, {complemented(box[0]), complemented(box[1])}));
}

IntegerRange bound_bit_xor(Scalar, const IntegerBox& box) {
  const KnownBits a = known_bits(box[0]);
  const KnownBits b = known_bits(box[1]);
  const Wide varying = (a.surely ^ a.perhaps) | (b.surely ^ b.perhaps);
  for (const auto& [range, mask] : {std::pair{box[0], box[1]}, std::pair{box[1], box[0]}})
    if (mask.is_point() && (varying & mask.low) == 0)
      return {range.low ^ mask.low, range.high ^ mask.low};
  return {(a.surely ^ b.surely) & ~varying, (a.surely ^ b.surely) | varying};
}

bool is_bad_division(Scalar type, Wide a, Wide b) {
  return b == 0 || (b == -1 && a == limits_of(type).low);
}

IntegerRange bound_remainder(Scalar, const IntegerBox& box) {
  const auto& [a, b, unused] = box;
  if (b.low == 0) return {};
  const Wide quotient = a.low / b.low;
  if (quotient == a.high / b.low && b.is_point()) return {a.low % b.low, a.high % b.low};
  const Wide greatest = std::max(-b.low, b.high) - 1;
  return a.low < 0 ? IntegerRange{std::max(a.low, -greatest), 0}
                   : IntegerRange{0, std::min(a.high, greatest)};
}

using Value = IntegerValue;

/// In the order of BinaryOp.
constexpr IntegerRule operator_rules[] = {
    {[](Scalar, Wide a, Wide b, Wide) { return Value{a + b}; }},
    {[](Scalar, Wide a, Wide b, Wide) { return Value{a - b}; }},
    {[](Scalar, Wide a, Wide b, Wide) { return Value{product_of(a, b)}; }},
    {[](Scalar type, Wide a, Wide b, Wide) {
      return Value{b == 0 ? 0 : a / b, is_bad_division(type, a, b)};
    }},
    {[](Scalar type, Wide a, Wide b, Wide) {
       return Value{b == 0 ? 0 : a % b, is_bad_division(type, a, b)};
     },
     bound_remainder},
    {[](Scalar, Wide a, Wide b, Wide) { return Value{a & b}; }, bound_bit_and},
    {[](Scalar, Wide a, Wide b, Wide) { return Value{a | b}; }, bound_bit_or},
    {[](Scalar, Wide a, Wide b, Wide) { return Value{a ^ b}; }, bound_bit_xor},
    {[](Scalar, Wide a, Wide b, Wide) { return Value{a << static_cast<int>(b)}; }},
    {[](Scalar, Wide a, Wide b, Wide) { return Value{a >> static_cast<int>(b)}; }},
};
static_assert(std::size(operator_rules) == static_cast<std::size_t>(BinaryOp::shift_right) + 1);

void raise_hazard(Hazard& hazard, bool operands_are_certain) {
  hazard = std::max(hazard, operands_are_certain ? Hazard::certain : Hazard::possible);
}

}  // namespace

Lane integer_arithmetic(BinaryOp op, Scalar type, const Lane& left, Scalar right_type,
                        const Lane& right, Evaluation& evaluation) {
  assert(op <= BinaryOp::shift_right);
  const IntegerRule& rule = operator_rules[static_cast<std::size_t>(op)];
  if (lang::is_shift(op)) {
    const Lane count =
        with_constant(BinaryOp::bit_and, right_type, right, lang::bit_width(type) - 1);
    if (count.certainty != Certainty::unspecified)
      return apply_rule(rule, type, {{type, left}, {right_type, count}}, evaluation.node).lane;
    const Lane nominal =
        with_constant(op, type, exact_lane(left.bits), static_cast<unsigned>(count.bits));
    return unspecified_lane(nominal.bits, count.cause, count.origin);
  }
  const IntegerResult result =
      apply_rule(rule, type, {{type, left}, {type, right}}, evaluation.node);
  const bool are_certain = left.is_certain() && right.is_certain();
  if (result.may_be_open)
    raise_hazard(evaluation.bad_division, are_certain);
  else if (result.may_wrap && lang::is_signed(type))
    raise_hazard(evaluation.signed_overflow, are_certain);
  return result.lane;
}

Lane integer_arithmetic(lang::UnaryOp op, Scalar type, const Lane& operand,
                        Evaluation& evaluation) {
  assert(op == lang::UnaryOp::negate || op == lang::UnaryOp::bit_not);
  const Lane from = exact_lane(wrapped_bits(type, op == lang::UnaryOp::negate ? 0 : -1));
  return integer_arithmetic(BinaryOp::subtract, type, from, type, operand, evaluation);
}

Lane with_constant(BinaryOp op, Scalar type, const Lane& left, std::uint64_t right) {
  const Lane constant = exact_lane(lang::canonical(type, right));
  return apply_rule(operator_rules[static_cast<std::size_t>(op)], type,
                    {{type, left}, {type, constant}}, {})
      .lane;
}

}  // namespace cldelta::reference::values
