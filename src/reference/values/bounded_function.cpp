#include "reference/values/bounded_function.h"

#include "reference/values/float_operation.h"
#include "reference/values/tolerance.h"

namespace cldelta::reference::values {
namespace {

constexpr double most_integer_operands = 64;

/// Gathers a function's allowed results, box by box.
class BoundedSweep {
 public:
  /// Without a tolerance only prescribed results are known.
  BoundedSweep(const Approximation& at, std::optional<Tolerance> tolerance,
               bool keeps_special_cases)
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
    if (!tolerance_) is_unbounded_ = true;
    if (!tolerance_ || image.low > image.high) return;
    const Real error = at_.relative_error();
    set_.add(within_tolerance(at_.format, image.low * (image.low < 0 ? 1 + error : 1 - error),
                              image.high * (image.high < 0 ? 1 - error : 1 + error), *tolerance_));
    used_tolerance_ = true;
  }

  const FloatSet& set() const { return set_; }
  bool is_unbounded() const { return is_unbounded_; }
  bool used_tolerance() const { return used_tolerance_; }

 private:
  struct Point {
    double x = quiet_nan;
    double y = quiet_nan;
    Real value = 0;
  };

  const Approximation& at_;
  std::optional<Tolerance> tolerance_;
  bool keeps_special_cases_;
  Point nominal_;
  FloatSet set_;
  bool is_unbounded_ = false;
  bool used_tolerance_ = false;
};

std::optional<Tolerance> tolerance_of(const BoundedFunction& bounded, const Format& format,
                                      const FloatSet& x, const FloatSet& y,
                                      const FloatRules& rules) {
  const lang::Accuracy& accuracy = bounded.accuracy;
  if (accuracy.kind == lang::Accuracy::Kind::unbounded) return std::nullopt;
  const double ulp = format.scalar == Scalar::f64 ? accuracy.double_ulp
                     : rules.embedded_profile     ? accuracy.embedded_float_ulp
                                                  : accuracy.float_ulp;
  if (!rules.unsafe) return Tolerance{ulp};
  return relaxed_tolerance(bounded.function->operation, format, ulp, x, y, rules);
}

}  // namespace

Lane evaluate_bounded(const BoundedFunction& bounded, const Format& format, const Lane& first,
                      const Lane& second, Evaluation& evaluation) {
  const RealFunction& function = *bounded.function;
  const FloatRules& rules = evaluation.rules;
  FloatOperation operation(evaluation);
  operation.may_be_rearranged();
  if (bounded.is_half) operation.always_flush();
  const FloatSet xs = operation.read(format, first);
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
  BoundedSweep sweep(at, tolerance_of(bounded, format, xs, ys, rules), !rules.unsafe);
  const double nominal = at.rounded(sweep.nominal_at(x, y), x, y);
  const Cause cause = rules.unsafe ? Cause::math_option : Cause::accuracy;
  const bool is_past_limit = xs.has_numbers() && xs.greatest_magnitude() > bounded.operand_limit;
  if (bounded.is_native || is_past_limit) return operation.unspecified(format, nominal, cause);

  const auto add = [&](const Box& box) { sweep.add(box); };
  if (function.second != SecondOperand::integer) {
    for_each_box(pieces_of(format, xs), pieces_of(format, ys), add);
  } else if (ys.high - ys.low < most_integer_operands) {
    for (auto n = static_cast<std::int64_t>(ys.low); n <= static_cast<std::int64_t>(ys.high); ++n)
      for_each_box(pieces_of(format, xs), pieces_of(format, only(static_cast<double>(n))), add);
  } else {
    return operation.result(format, nominal, every_float);
  }
  if (sweep.is_unbounded()) return operation.unspecified(format, nominal, cause);
  if (sweep.used_tolerance()) operation.provenance().note(cause);
  return operation.result(format, nominal, sweep.set());
}

}  // namespace cldelta::reference::values
