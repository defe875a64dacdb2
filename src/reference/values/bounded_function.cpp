#include "reference/values/bounded_function.h"

#include "reference/values/float_operation.h"
#include "reference/values/tolerance.h"

namespace cldelta::reference::values {
namespace {

constexpr double most_integer_operands = 64;

/// Gathers a function's allowed results, box by box.
class BoundedSweep {
 public:
  BoundedSweep(const Approximation& at, const Tolerance& tolerance, bool keeps_special_cases)
      : at_(at), tolerance_(tolerance), keeps_special_cases_(keeps_special_cases) {}

  /// Spares computing the same point twice.
  Real nominal_at(double x, double y) {
    nominal_ = {x, y, at_(x, y)};
    return nominal_.value;
  }

  void add(const Box& box) {
    Image image;
    FloatSet prescribed;
    // Along an ordinary piece, prescribed corners say nothing of the points between them, unless
    // it is the other operand that prescribes them.
    const bool has_second = at_.function.second != SecondOperand::none;
    const bool is_point = box[0].is_point() && box[1].is_point();
    bool is_prescribed = keeps_special_cases_ && (is_point || !box[0].is_ordinary() ||
                                                  (has_second && !box[1].is_ordinary()));
    for_each_corner(box, [&](double x, double y, double) {
      const bool is_nominal =
          x == nominal_.x && y == nominal_.y && x != 0 && (y != 0 || !has_second);
      const Real value = is_nominal ? nominal_.value : at_(x, y);
      image.add(value);
      if (is_prescribed && std::isfinite(value))
        is_prescribed =
            at_.function.is_prescribed(x, y, value) && round_to(at_.format, value) == value;
      if (is_prescribed) prescribed.add(static_cast<double>(value));
    });
    if (!is_point && at_.function.add_interior) {
      Image interior;
      at_.function.add_interior(at_, box, interior);
      is_prescribed = is_prescribed && !interior.nan && interior.low > interior.high;
      image.nan |= interior.nan;
      image.low = std::min(image.low, interior.low);
      image.high = std::max(image.high, interior.high);
    }
    if (is_prescribed) return set_.add(prescribed);
    set_.nan |= image.nan;
    is_prescribed_ = false;
    if (image.low > image.high) return;
    const Real error = at_.relative_error();
    set_.add(within_tolerance(at_.format, image.low * (image.low < 0 ? 1 + error : 1 - error),
                              image.high * (image.high < 0 ? 1 - error : 1 + error), tolerance_));
    used_tolerance_ = true;
  }

  const FloatSet& set() const { return set_; }
  bool is_prescribed() const { return is_prescribed_; }
  bool used_tolerance() const { return used_tolerance_; }

 private:
  struct Point {
    double x = quiet_nan;
    double y = quiet_nan;
    Real value = 0;
  };

  const Approximation& at_;
  Tolerance tolerance_;
  bool keeps_special_cases_;
  Point nominal_;
  FloatSet set_;
  bool is_prescribed_ = true;
  bool used_tolerance_ = false;
};

std::optional<Tolerance> tolerance_of(const BoundedFunction& bounded, const Format& format,
                                      const FloatSet& x, const FloatRules& rules) {
  const lang::Accuracy& accuracy = bounded.accuracy;
  if (accuracy.kind == lang::Accuracy::Kind::unbounded) return std::nullopt;
  const double ulp = ulp_bound(accuracy, format.scalar, rules.embedded_profile);
  if (!rules.unsafe) return Tolerance{ulp};
  return relaxed_tolerance(bounded.function->operation, format, ulp, x, rules);
}

}  // namespace

Lane evaluate_bounded(const BoundedFunction& bounded, const Format& format, const Lane& first,
                      const Lane& second, Evaluation& evaluation) {
  const RealFunction& function = *bounded.function;
  const FloatRules& rules = evaluation.rules;
  FloatOperation operation(evaluation);
  if (bounded.is_half || bounded.is_native) operation.always_flush();
  FloatSet xs = operation.read(format, first);
  const double x = decode(format, first.bits);
  FloatSet ys = only(0);
  double y = 0;
  if (function.second == SecondOperand::real) {
    ys = operation.read(format, second);
    y = decode(format, second.bits);
  } else if (function.second == SecondOperand::integer) {
    ys = operation.read_int(second);
    y = static_cast<std::int32_t>(second.bits);
  }

  const Approximation at{function, format};
  const std::optional<Tolerance> promised = tolerance_of(bounded, format, xs, rules);
  BoundedSweep sweep(at, promised ? *promised : plausible_tolerance(function.operation, format, ys),
                     !rules.unsafe && !bounded.is_native);
  const double nominal = at.rounded(sweep.nominal_at(x, y), x, y);
  const Cause cause = rules.unsafe ? Cause::math_option : Cause::accuracy;
  const bool is_past_limit = xs.has_numbers() && xs.greatest_magnitude() > bounded.operand_limit;
  // A half that overflowed may be any greater float, where a function with an interior is unknown.
  const bool may_be_float = format.scalar == Scalar::f16 && function.add_interior &&
                            xs.has_infinity() && xs.low != xs.high;
  if (is_past_limit || may_be_float) return operation.unspecified(format, nominal, cause);
  if (!promised && (rules.unsafe || bounded.is_native))
    xs = plausible_operand(function.operation, format, xs);

  const auto add = [&](const Box& box) { sweep.add(box); };
  if (function.second != SecondOperand::integer) {
    for_each_box(pieces_of(format, xs), pieces_of(format, ys), add);
  } else if (ys.high - ys.low < most_integer_operands) {
    for (auto n = static_cast<std::int64_t>(ys.low); n <= static_cast<std::int64_t>(ys.high); ++n)
      for_each_box(pieces_of(format, xs), pieces_of(format, only(static_cast<double>(n))), add);
  } else {
    return operation.result(format, nominal, every_float);
  }
  if (!promised && !sweep.is_prescribed())
    return operation.estimated(format, nominal, sweep.set(), cause);
  if (sweep.used_tolerance()) operation.provenance().note(cause);
  return operation.result(format, nominal, sweep.set());
}

}  // namespace cldelta::reference::values
