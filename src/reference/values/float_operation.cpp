#include "reference/values/float_operation.h"
#include "reference/values/estimate.h"

namespace cldelta::reference::values {

Lane float_lane(const Format& format, double nominal, FloatSet set, const Provenance& provenance) {
  set.add(nominal);
  const std::uint64_t bits = encode(format, nominal);
  if (set.is_point()) return exact_lane(bits);
  if (!set.has_numbers()) {
    Lane lane = provenance.explained({.bits = bits, .certainty = Certainty::nan});
    lane.cause = Cause::nan_bits;
    return lane;
  }
  if (set.nan && set.low == -infinity && set.high == infinity)
    return provenance.explained({.bits = bits, .certainty = Certainty::unspecified});
  return provenance.explained({.bits = bits,
                               .certainty = Certainty::float_range,
                               .may_be_nan = set.nan,
                               .low = encode(format, set.low),
                               .high = encode(format, set.high)});
}

bool FloatOperation::flushes(const Format& format) const {
  if (format.scalar == Scalar::f64) return rules().flush_double;
  if (format.scalar == Scalar::f16) return rules().flush_half || rules().embedded_profile;
  return rules().flush_float || always_flushes_;
}

void FloatOperation::apply_freedoms(const Format& format, double nominal, FloatSet& set) {
  if (set.reaches(format.least, format.least_normal - format.least) && flushes(format)) {
    set.add_both(0);
    provenance_.note(Cause::denormal);
    may_have_flushed_ = true;
  }
  const bool is_embedded = may_truncate(format);
  if (set.contains(0) && (rules().no_signed_zeros || rules().unsafe || is_embedded)) {
    set.add_both(0);
    provenance_.note(Cause::signed_zero);
  }
  if (!set.is_finite() && (rules().finite_only || rules().unsafe || is_embedded)) {
    is_outside_assumptions_ = true;
    evaluation_.broke_finite_promise |= rules().finite_only && !std::isfinite(nominal);
  }
}

FloatSet FloatOperation::read(const Format& format, const Lane& operand) {
  provenance_.take(operand);
  if (passes_operands_on_) terms_.take(format, operand);
  if (operand.certainty == Certainty::product) {
    product_ = &operand;
    product_format_ = &format;
  }
  FloatSet set = floats_of(format, operand);
  if (set.nan)
    may_signal_ |= operand.certainty == Certainty::unspecified ||
                   (is_nan_bits(format, operand.bits) && !(operand.bits & quiet_bit(format)));
  apply_freedoms(format, decode(format, operand.bits), set);
  return set;
}

FloatSet FloatOperation::read_int(const Lane& operand) {
  provenance_.take(operand);
  const IntegerRange range = integers_of(Scalar::i32, operand).hull();
  return {static_cast<double>(range.low), static_cast<double>(range.high)};
}

void FloatOperation::add_rounded(const Format& format, FloatSet& set, double value) {
  set.add(value);
  if (std::fabs(value) <= format.least_normal && flushes(format)) {
    set.add_both(0);
    provenance_.note(Cause::denormal);
  }
}

void FloatOperation::add_truncations(const Format& format, FloatSet& set) {
  if (!may_truncate(format) || !set.has_numbers()) return;
  if (set.low > 0) set.low = stepped(format, set.low, -1);
  if (set.high < 0) set.high = stepped(format, set.high, 1);
  provenance_.note(Cause::accuracy);
}

bool FloatOperation::is_unpredictable() const {
  return provenance_.is_poisoned() || is_outside_assumptions_;
}

// A compiler may drop an operation that leaves a product as it is, such as `* 1.0f`, or `fabs` of
// a square, and then fuse the product with an addition that follows.
Lane FloatOperation::kept_product(const Format& format, const Lane& result) const {
  const Format& from = *product_format_;
  const double before = decode(from, product_->bits);
  const double after = decode(format, result.bits);
  const double left = decode(from, product_->low);
  const double right = decode(from, product_->high);
  if (std::fabs(before) != std::fabs(after) || format.scalar == Scalar::f16 ||
      round_to(format, left) != left || round_to(format, right) != right)
    return result;
  Lane kept = *product_;
  kept.bits = result.bits;
  kept.low = encode(format, std::signbit(before) == std::signbit(after) ? left : -left);
  kept.high = encode(format, right);
  return kept;
}

Lane FloatOperation::result(const Format& format, double nominal, FloatSet set) {
  set.add(nominal);
  if (may_have_flushed_ && set.contains(0)) set.add_both(0);
  // Where a quiet NaN would be ignored, as by fmax, a signalling one need not be.
  if (may_signal_ && !set.nan) {
    set.nan = true;
    provenance_.note(Cause::nan_bits);
  }
  apply_freedoms(format, nominal, set);
  if (is_unpredictable() && rules().unsafe)
    return estimated(format, nominal, set, Cause::math_option);
  if (is_unpredictable())
    return unspecified(format, nominal,
                       rules().finite_only ? Cause::math_option : Cause::open_result);
  const Lane lane = float_lane(format, nominal, set, provenance_);
  if (passes_operands_on_) return terms_.given_to(format, lane);
  if (lane.certainty != Certainty::exact) return lane;
  return product_ ? kept_product(format, lane) : lane;
}

Lane FloatOperation::integer_result(Scalar type, Wide nominal, IntegerRange range) {
  if (is_unpredictable())
    return provenance_.unspecified(wrapped_bits(type, nominal), Cause::math_option);
  return integer_lane(type, nominal, range, provenance_);
}

Lane FloatOperation::truth(bool nominal, bool may_be_true, bool may_be_false) {
  if (!is_unpredictable()) return truth_lane(nominal, may_be_true, may_be_false, provenance_);
  provenance_.note(Cause::math_option);
  return truth_lane(nominal, true, true, provenance_);
}

Lane FloatOperation::unspecified(const Format& format, double nominal, Cause cause) {
  evaluation_.broke_finite_promise |= rules().finite_only && !std::isfinite(nominal);
  return provenance_.unspecified(encode(format, nominal), cause);
}

Lane FloatOperation::estimated(const Format& format, double nominal, FloatSet likely, Cause cause) {
  const Lane promised = unspecified(format, nominal, cause);
  // A range that only strays out of a function's domain still says what to expect within it.
  likely.nan = false;
  likely.add(nominal);
  if (!likely.is_finite() || provenance_.has_unspecified_operand()) return promised;
  if (likely.reaches(0, format.least_normal)) likely.add_both(0);
  return with_estimate(format.scalar, promised, float_lane(format, nominal, likely, provenance_));
}

Lane with_either_zero(Scalar type, const Lane& lane, const FloatRules& rules, lang::NodeId node) {
  if (!rules.no_signed_zeros || !is_float(type) || lane.certainty > Certainty::float_range)
    return lane;
  const Format& format = format_of(type);
  FloatSet set = floats_of(format, lane);
  if (set.low != 0 && set.high != 0) return lane;
  set.add_both(0);
  Provenance provenance(node);
  provenance.take(lane);
  provenance.note(Cause::signed_zero);
  return float_lane(format, decode(format, lane.bits), set, provenance);
}

}  // namespace cldelta::reference::values
