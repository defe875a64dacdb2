#include "reference/values/arithmetic.h"
#include "reference/values/bounded_function.h"
#include "reference/values/estimate.h"
#include "reference/values/float_operation.h"
#include "reference/values/half_arithmetic.h"
#include "reference/values/sum_error.h"
#include "reference/values/tolerance.h"

namespace cldelta::reference::values {
namespace {

/// Rounds a double's sum, product or quotient of two floats: rounding twice does no harm there.
double narrowed(const Format& format, double value) {
  return format.scalar == Scalar::f32 ? static_cast<float>(value) : value;
}

double fused(const Format& format, double a, double b, double c) {
  if (format.scalar == Scalar::f64) return std::fma(a, b, c);
  return std::fma(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
}

bool is_ordinary(double value) { return value != 0 && std::isfinite(value); }

/// The values next to the true product, which is one value if that is exact.
FloatSet around_product(const Format& format, double a, double b) {
  const double rounded = narrowed(format, a * b);
  FloatSet set = only(rounded);
  if (!is_ordinary(a) || !is_ordinary(b)) return set;
  double excess = format.scalar == Scalar::f32 ? a * b - rounded : std::fma(a, b, -rounded);
  if (format.scalar == Scalar::f64 && std::fabs(rounded) < 0x1p-960) {
    // The error of so small a product may itself underflow.
    const bool is_a_smaller = std::fabs(a) < std::fabs(b);
    const double scaled = std::ldexp(is_a_smaller ? a : b, 1200);
    excess = std::fma(scaled, is_a_smaller ? b : a, -std::ldexp(rounded, 1200));
  }
  if (excess != 0) set.add(stepped(format, rounded, excess > 0 ? 1 : -1));
  return set;
}

/// The values next to the true sum, likewise.
FloatSet around_sum(const Format& format, double a, double b) {
  const double sum = a + b, rounded = narrowed(format, sum);
  FloatSet set = only(rounded);
  const double excess = (sum - rounded) + sum_error(a, b);
  if (std::isfinite(excess) && excess != 0) set.add(stepped(format, rounded, excess > 0 ? 1 : -1));
  return set;
}

/// The usual case, quickly: floats whose extreme products are far from zero and from overflow.
std::optional<FloatSet> plain_products(const FloatSet& a, const FloatSet& b, bool rounds_outward) {
  if (!a.is_finite() || !b.is_finite()) return std::nullopt;
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  const auto [least, greatest] = std::minmax({std::fabs(low), std::fabs(high)});
  if (least < 0x1p-120 || greatest > 0x1p120) return std::nullopt;
  const auto rounded = [&](double exact, bool is_upward) -> double {
    const auto nearest = static_cast<float>(exact);
    if (!rounds_outward || nearest == exact || (nearest > exact) == is_upward) return nearest;
    return std::bit_cast<float>(std::bit_cast<std::int32_t>(nearest) +
                                ((exact > 0) == is_upward ? 1 : -1));
  };
  return FloatSet{rounded(low, false), rounded(high, true)};
}

FloatSet sums_of(const Format& format, const FloatSet& a, const FloatSet& b) {
  if (a.is_finite() && b.is_finite())
    return {narrowed(format, a.low + b.low), narrowed(format, a.high + b.high)};
  FloatSet set;
  for_each_box(pieces_of(format, a), pieces_of(format, b), [&](const Box& box) {
    for_each_corner(box, [&](double x, double y, double) { set.add(narrowed(format, x + y)); });
  });
  return set;
}

FloatSet fused_sums_of(const Format& format, FloatOperation& operation, const FloatSet& a,
                       const FloatSet& b, const FloatSet& c) {
  // Only a product this small has bits below the least normal number.
  const double tiny = format.least_normal / format.epsilon / format.epsilon * 4;
  FloatSet set;
  const auto add = [&](double x, double y, double z) {
    const double value = fused(format, x, y, z);
    if (x != 0 && y != 0 && std::fabs(x * y) < tiny)
      operation.add_rounded(format, set, value);
    else
      set.add(value);
  };
  if (a.is_point() && b.is_point() && c.is_finite()) {
    add(a.low, b.low, c.low);
    if (!c.is_point()) add(a.low, b.low, c.high);
    return set;
  }
  for_each_box(pieces_of(format, a), pieces_of(format, b), pieces_of(format, c),
               [&](const Box& box) { for_each_corner(box, add); });
  return set;
}

Lane negated_lane(const Format& format, Lane lane) {
  lane.bits ^= format.sign_bit;
  if (lane.certainty == Certainty::product) lane.low ^= format.sign_bit;
  if (lane.certainty == Certainty::float_range) {
    std::swap(lane.low, lane.high);
    lane.low ^= format.sign_bit;
    lane.high ^= format.sign_bit;
  }
  return lane;
}

Lane in_any_order(lang::BinaryOp op, const Format& format, const Lane& left, const Lane& right,
                  Evaluation& evaluation) {
  if (Lane result; rearranged(op, format, left, right, evaluation.node, result)) return result;
  FloatOperation operation(evaluation);
  operation.read(format, left);
  operation.read(format, right);
  const double x = decode(format, left.bits);
  const double y = decode(format, right.bits);
  const double nominal = op == lang::BinaryOp::add        ? x + y
                         : op == lang::BinaryOp::multiply ? x * y
                                                          : x / y;
  return operation.unspecified(format, round_to(format, nominal), Cause::math_option);
}

Lane correctly_rounded_quotient(const Format& format, const Lane& left, const Lane& right,
                                Evaluation& evaluation) {
  FloatOperation operation(evaluation);
  const FloatSet a = operation.read(format, left);
  const FloatSet b = operation.read(format, right);
  FloatSet set;
  for_each_box(pieces_of(format, a), pieces_of(format, b), [&](const Box& box) {
    for_each_corner(box, [&](double x, double y, double) {
      if (!is_ordinary(x) || !is_ordinary(y)) return set.add(x / y);
      const double quotient = narrowed(format, x / y);
      operation.add_rounded(format, set, quotient);
      // A range of divisors may hold a power of two; see below.
      if (evaluation.rules.contract && !b.is_point() &&
          !(std::fabs(quotient) > format.least_normal && std::isfinite(quotient)))
        for (const Rounding rounding : {Rounding::toward_negative, Rounding::toward_positive})
          set.add(round_to(format, Real{x} / y, rounding));
    });
  });
  const double divisor = decode(format, right.bits);
  const Lane quotient =
      operation.result(format, narrowed(format, decode(format, left.bits) / divisor), set);
  // Dividing by a power of two is multiplying, which may be fused where it overflows or underflows.
  int exponent = 0;
  const bool is_scaling = b.is_point() && std::fabs(std::frexp(divisor, &exponent)) == 0.5 &&
                          std::isfinite(narrowed(format, 1 / divisor));
  if (!is_scaling || !evaluation.rules.contract) return quotient;
  return float_multiply(format, left, exact_lane(encode(format, 1 / divisor)), evaluation);
}

}  // namespace

Lane float_negate(const Format& format, const Lane& operand, Evaluation& evaluation) {
  FloatOperation operation(evaluation);
  operation.passes_operands_on();
  const FloatSet set = operation.read(format, operand);
  return operation.result(format, -decode(format, operand.bits), {-set.high, -set.low, set.nan});
}

Lane float_add(const Format& format, const Lane& left, const Lane& right, Evaluation& evaluation) {
  if (evaluation.rules.unsafe)
    return in_any_order(lang::BinaryOp::add, format, left, right, evaluation);
  if (format.scalar == Scalar::f16) return half_add(left, right, evaluation);
  FloatOperation operation(evaluation);
  const FloatSet a = operation.read(format, left);
  const FloatSet b = operation.read(format, right);
  FloatSet set = sums_of(format, a, b);
  const auto add_fused = [&](const Lane& product, const FloatSet& addends) {
    if (product.certainty != Certainty::product || !evaluation.rules.contract) return;
    set.add(fused_sums_of(format, operation, only(decode(format, product.low)),
                          only(decode(format, product.high)), addends));
    operation.provenance().note(Cause::contraction);
  };
  add_fused(left, b);
  add_fused(right, a);
  if (evaluation.rules.may_stay_unrounded && a.is_finite() && b.is_finite()) {
    set.add(around_sum(format, a.low, b.low));
    set.add(around_sum(format, a.high, b.high));
    operation.provenance().note(Cause::contraction);
  }
  operation.add_truncations(format, set);
  const double nominal = narrowed(format, decode(format, left.bits) + decode(format, right.bits));
  const Lane sum = operation.result(format, nominal, set);
  // A compiler can drop the addition only of a zero; any other rounds the product for good.
  const bool adds_zero = (a.low == 0 && a.high == 0) || (b.low == 0 && b.high == 0);
  return sum.certainty == Certainty::product && !adds_zero ? exact_lane(sum.bits) : sum;
}

Lane float_subtract(const Format& format, const Lane& left, const Lane& right,
                    Evaluation& evaluation) {
  return float_add(format, left, negated_lane(format, right), evaluation);
}

Lane float_multiply(const Format& format, const Lane& left, const Lane& right,
                    Evaluation& evaluation) {
  if (evaluation.rules.unsafe)
    return in_any_order(lang::BinaryOp::multiply, format, left, right, evaluation);
  if (format.scalar == Scalar::f16) return half_multiply(left, right, evaluation);
  FloatOperation operation(evaluation);
  const FloatSet a = operation.read(format, left);
  const FloatSet b = operation.read(format, right);
  const FloatRules& rules = evaluation.rules;
  const double x = decode(format, left.bits);
  const double y = decode(format, right.bits);
  const double nominal = narrowed(format, x * y);
  const bool may_fuse = rules.contract;

  const auto products = [&](bool rounds_outward) {
    if (format.scalar == Scalar::f32)
      if (const auto plain = plain_products(a, b, rounds_outward)) return *plain;
    FloatSet set;
    const auto add = [&](double p, double q, double) {
      if (!is_ordinary(p) || !is_ordinary(q)) return set.add(p * q);
      operation.add_rounded(format, set, narrowed(format, p * q));
      if (rounds_outward) set.add(around_product(format, p, q));
    };
    for_each_box(pieces_of(format, a), pieces_of(format, b),
                 [&](const Box& box) { for_each_corner(box, add); });
    return set;
  };
  if (rules.may_stay_unrounded) {
    operation.provenance().note(Cause::contraction);
  } else if (a.is_point() && b.is_point() && !operation.may_truncate(format)) {
    const Lane lane = operation.result(format, nominal, products(false));
    const bool has_one_value = floats_of(format, lane).is_point();
    if (has_one_value && may_fuse && !around_product(format, x, y).is_point())
      return {.bits = lane.bits,
              .certainty = Certainty::product,
              .origin = evaluation.node,
              .low = left.bits,
              .high = right.bits};
    if (has_one_value || !may_fuse) return lane;
  }
  // A range that holds the unrounded products also covers an addition that takes them so.
  const FloatSet set = products(may_fuse || operation.may_truncate(format));
  if (operation.may_truncate(format)) operation.provenance().note(Cause::accuracy);
  return operation.result(format, nominal, set);
}

Lane float_divide(const Format& format, const Lane& left, const Lane& right,
                  Evaluation& evaluation) {
  const FloatRules& rules = evaluation.rules;
  if (rules.unsafe) return in_any_order(lang::BinaryOp::divide, format, left, right, evaluation);
  if (rounds_divide_and_sqrt(format, rules))
    return correctly_rounded_quotient(format, left, right, evaluation);
  static const BoundedFunction division{.function = find_real_function(Operation::divide),
                                        .accuracy = {lang::Accuracy::Kind::ulp, 2.5, 0, 3, 1, 1}};
  return evaluate_bounded(division, format, left, right, evaluation);
}

Lane float_fma(const Format& format, const Lane& a, const Lane& b, const Lane& c,
               Evaluation& evaluation) {
  if (evaluation.rules.unsafe)
    return float_add(format, float_multiply(format, a, b, evaluation), c, evaluation);
  if (format.scalar == Scalar::f16) return half_fma(a, b, c, evaluation);
  FloatOperation operation(evaluation);
  const FloatSet x = operation.read(format, a);
  const FloatSet y = operation.read(format, b);
  const FloatSet z = operation.read(format, c);
  FloatSet set = fused_sums_of(format, operation, x, y, z);
  operation.add_truncations(format, set);
  const Lane result = operation.result(
      format, fused(format, decode(format, a.bits), decode(format, b.bits), decode(format, c.bits)),
      set);
  if (!evaluation.rules.contract) return result;
  // A compiler may see that it is a mere product or a mere sum, and then contract that.
  if (z.is_point() && z.low == 0 && is_ordinary(decode(format, result.bits)))
    return either(format.scalar, float_multiply(format, a, b, evaluation), result);
  for (const auto& [unit, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    const double factor = decode(format, unit->bits);
    if (!unit->is_certain() || std::fabs(factor) != 1) continue;
    return float_add(format, factor < 0 ? negated_lane(format, *other) : *other, c, evaluation);
  }
  return result;
}

Lane float_mad(const Format& format, const Lane& a, const Lane& b, const Lane& c,
               Evaluation& evaluation) {
  Evaluation contracting = evaluation;
  contracting.rules.contract = true;
  const Lane sum = float_add(format, float_multiply(format, a, b, contracting), c, contracting);
  evaluation.broke_finite_promise = contracting.broke_finite_promise;
  if (format.scalar != Scalar::f32 || evaluation.rules.embedded_profile) {
    if (sum.certainty == Certainty::unspecified) return sum;
    const FloatSet sums = floats_of(format, sum);
    // Its product may be truncated, or lose what lies below the addend's last bit.
    const Real size = Real{sums.greatest_magnitude()} + floats_of(format, c).greatest_magnitude();
    return FloatOperation(contracting)
        .estimated(format, decode(format, sum.bits),
                   sums.is_finite() ? within_tolerance(format, sums.low, sums.high,
                                                       {.absolute = size * plausible_error(format)})
                                    : every_float,
                   Cause::accuracy);
  }
  // Its freedom holds whatever the pragma says, so it is not explained as a contraction.
  Lane result = sum;
  if (result.cause == Cause::contraction && result.origin == evaluation.node)
    result.cause = Cause::accuracy;
  return result;
}

}  // namespace cldelta::reference::values
