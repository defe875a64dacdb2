#include "reference/values/arithmetic.h"
#include "reference/values/exact_function.h"
#include "reference/values/families.h"
#include "reference/values/tolerance.h"

namespace cldelta::reference::values {
namespace {

Lane extreme_of(bool is_max, const Format& format, const Lane& x, const Lane& y,
                Evaluation& evaluation) {
  static const ExactFunction* const functions[] = {find_exact_function(Operation::fmin),
                                                   find_exact_function(Operation::fmax)};
  const Lane operands[] = {x, y};
  return evaluate_exact(*functions[is_max], format, operands, evaluation);
}

Lane open_in_place_of(const Lane& result, Evaluation& evaluation) {
  if (result.certainty == Certainty::unspecified) return result;
  return unspecified_lane(result.bits, Cause::open_result, evaluation.node);
}

Lane min_or_max(bool is_max, const Format& format, const Lane* x, Evaluation& evaluation) {
  const Lane result = extreme_of(is_max, format, x[0], x[1], evaluation);
  const bool is_defined =
      floats_of(format, x[0]).is_finite() && floats_of(format, x[1]).is_finite();
  return is_defined ? result : open_in_place_of(result, evaluation);
}

Lane clamped(const Format& format, const Lane* x, Evaluation& evaluation) {
  const Lane raised = extreme_of(true, format, x[0], x[1], evaluation);
  const Lane result = extreme_of(false, format, raised, x[2], evaluation);
  const bool may_cross = floats_of(format, x[1]).high > floats_of(format, x[2]).low;
  return may_cross ? open_in_place_of(result, evaluation) : result;
}

/// A function of three operands with an absolute tolerance, which only the full profile's floats
/// have. Monotonic in each operand alone, where it is defined.
struct Interpolation {
  Real (*at)(Real a, Real b, Real c);
  bool (*is_defined)(const FloatSet& a, const FloatSet& b, const FloatSet& c);
  /// Nothing where the specification's own formula overflows or underflows.
  std::optional<Real> (*tolerance)(const Format& format, const FloatSet& a, const FloatSet& b);
  /// How large the values in that formula get.
  Real (*size)(const FloatSet& a, const FloatSet& b);
};

constexpr Interpolation linear_interpolation{
    [](Real x, Real y, Real a) { return x + (y - x) * a; },
    [](const FloatSet&, const FloatSet&, const FloatSet& a) {
      return !a.nan && a.low >= 0 && a.high <= 1;
    },
    [](const Format& format, const FloatSet& x, const FloatSet& y) -> std::optional<Real> {
      // For large operands 1e-3 is less than the rounding of the formula itself.
      const Real size = Real{x.greatest_magnitude()} + y.greatest_magnitude();
      if (size > format.greatest) return std::nullopt;
      return std::max(1e-3L, 2 * size * float_format.epsilon);
    },
    [](const FloatSet& x, const FloatSet& y) {
      return Real{x.greatest_magnitude()} + y.greatest_magnitude();
    }};

constexpr Interpolation smooth_interpolation{
    [](Real low, Real high, Real x) {
      const Real t = std::clamp<Real>((x - low) / (high - low), 0, 1);
      return t * t * (3 - 2 * t);
    },
    [](const FloatSet& low, const FloatSet& high, const FloatSet& x) {
      return !low.nan && !high.nan && !x.nan && low.high < high.low;
    },
    [](const Format& format, const FloatSet& low, const FloatSet& high) -> std::optional<Real> {
      if (high.high - low.low > format.greatest ||
          high.low - low.high < std::max(0x1p-100, format.least_normal))
        return std::nullopt;
      return 1e-5L;
    },
    [](const FloatSet&, const FloatSet&) { return Real{1}; }};

Lane interpolated(const Interpolation& function, const Format& format, const Lane* x,
                  Evaluation& evaluation) {
  FloatOperation operation(evaluation);
  const FloatSet a = operation.read(format, x[0]);
  const FloatSet b = operation.read(format, x[1]);
  const FloatSet c = operation.read(format, x[2]);
  const double nominal = round_to(
      format,
      function.at(decode(format, x[0].bits), decode(format, x[1].bits), decode(format, x[2].bits)));
  if (!function.is_defined(a, b, c))
    return operation.unspecified(format, nominal, Cause::open_result);
  const FloatRules& rules = evaluation.rules;
  const bool is_relaxed = rules.unsafe && !rules.relaxed_bounds;
  const Cause cause = is_relaxed ? Cause::math_option : Cause::accuracy;
  std::optional<Real> tolerance = function.tolerance(format, a, b);
  if (!a.is_finite() || !b.is_finite() || !tolerance)
    return operation.unspecified(format, nominal, cause);
  const bool is_bounded = format.scalar == Scalar::f32 && !rules.embedded_profile && !is_relaxed;
  if (!is_bounded) tolerance = std::max(*tolerance, function.size(a, b) * plausible_error(format));
  FloatSet set;
  for_each_corner({Piece{a.low, a.high}, Piece{b.low, b.high}, Piece{c.low, c.high}},
                  [&](double p, double q, double r) {
                    const Real value = function.at(p, q, r);
                    set.add(within_tolerance(format, value, value, {.absolute = *tolerance}));
                  });
  if (!is_bounded) return operation.estimated(format, nominal, set, cause);
  operation.provenance().note(Cause::accuracy);
  return operation.result(format, nominal, set);
}

}  // namespace

ValueFunction bind_common(const lang::Builtin& builtin, const lang::Signature& signature) {
  const Format& format = format_of(signature.result.scalar);
  const Operation operation = builtin.operation;
  if (operation == Operation::min || operation == Operation::max)
    return lanewise(signature,
                    [&format, is_max = operation == Operation::max](const Lane* x, Evaluation& e) {
                      return min_or_max(is_max, format, x, e);
                    });
  if (operation == Operation::clamp)
    return lanewise(signature,
                    [&format](const Lane* x, Evaluation& e) { return clamped(format, x, e); });
  if (operation != Operation::mix && operation != Operation::smoothstep)
    return bind_math(builtin, signature);
  const Interpolation& function =
      operation == Operation::mix ? linear_interpolation : smooth_interpolation;
  return lanewise(signature, [&function, &format](const Lane* x, Evaluation& e) {
    const Lane result = interpolated(function, format, x, e);
    if (!e.rules.unsafe || &function != &linear_interpolation) return result;
    // Its formula may be rearranged with the operations around it.
    const Lane step = float_multiply(format, float_subtract(format, x[1], x[0], e), x[2], e);
    return either(format.scalar, result, float_add(format, x[0], step, e));
  });
}

}  // namespace cldelta::reference::values
