#include "reference/machine/combination.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "case/data.h"
#include "reference/allowed.h"
#include "reference/values/estimate.h"
#include "reference/values/operations.h"

namespace cldelta::reference {
namespace {

using lang::Combiner;

lang::BinaryOp operator_of(Combiner combiner) {
  switch (combiner) {
    case Combiner::add: return lang::BinaryOp::add;
    case Combiner::multiply: return lang::BinaryOp::multiply;
    case Combiner::bit_and:
    case Combiner::logical_and: return lang::BinaryOp::bit_and;
    case Combiner::bit_or:
    case Combiner::logical_or: return lang::BinaryOp::bit_or;
    default: return lang::BinaryOp::bit_xor;
  }
}

Lane extreme_of(Combiner combiner, lang::Scalar type, const Lane& first, const Lane& second,
                lang::NodeId node) {
  // A device may flush what it compares.
  Evaluation evaluation{.rules = {.flush_float = true}, .node = node};
  const auto beats = [&](const Lane& a, const Lane& b) {
    return compare(combiner == Combiner::min ? lang::BinaryOp::less : lang::BinaryOp::greater, type,
                   a, b, evaluation);
  };
  const Lane second_wins = beats(second, first);
  const Lane& nominal = second_wins.bits ? second : first;
  if (is_float(type) && (extent_of(type, first).may_be_nan || extent_of(type, second).may_be_nan))
    return unspecified_lane(is_nan(type, nominal.bits) ? second.bits : nominal.bits,
                            first.cause == Cause::atomic_order ? first.cause : Cause::open_result,
                            node);
  // Equal floats may still differ, as the two zeros do.
  const bool is_tie = is_float(type) && first.bits != second.bits && !second_wins.bits &&
                      !beats(first, second).bits;
  if (second_wins.is_certain() && !is_tie) return nominal;
  Lane any = either(type, nominal, second_wins.bits ? first : second);
  if (!any.is_certain() && any.cause == Cause::none)
    std::tie(any.cause, any.origin) = std::pair(Cause::signed_zero, node);
  return any;
}

/// How many bits of a nonzero value are significant, and the place value of the last of them.
std::pair<int, Real> significant_bits(Real value) {
  int exponent = 0;
  const auto significand =
      static_cast<std::uint64_t>(std::ldexp(std::frexp(std::fabs(value), &exponent), 63));
  const int zeros = std::countr_zero(significand);
  return {63 - zeros, std::ldexp(Real{1}, exponent - 63 + zeros)};
}

}  // namespace

Lane combine(Combiner combiner, lang::Scalar type, const Lane& first, const Lane& second,
             lang::NodeId node) {
  if (combiner == Combiner::min || combiner == Combiner::max)
    return extreme_of(combiner, type, first, second, node);
  Evaluation evaluation{.rules = {.flush_float = true}, .node = node};
  if (is_float(type))
    return arithmetic(operator_of(combiner), type, first, type, second, evaluation);
  const lang::Scalar bits = lang::integer_scalar(byte_size(type), false);
  return reinterpret(bits, type,
                     arithmetic(operator_of(combiner), bits, reinterpret(type, bits, first), bits,
                                reinterpret(type, bits, second), evaluation));
}

Lane identity_of(Combiner combiner, lang::Scalar type) {
  const bool is_extreme = combiner == Combiner::min || combiner == Combiner::max;
  if (is_float(type))
    return exact_lane(cases::float_bits(type, !is_extreme ? double(combiner == Combiner::multiply)
                                              : combiner == Combiner::min ? HUGE_VAL
                                                                          : -HUGE_VAL));
  const std::uint64_t least = is_signed(type) ? std::uint64_t{1} << (bit_width(type) - 1) : 0;
  if (is_extreme) return exact_lane(canonical(type, combiner == Combiner::min ? ~least : least));
  if (combiner == Combiner::bit_and) return exact_lane(canonical(type, UINT64_MAX));
  return exact_lane(combiner == Combiner::multiply || combiner == Combiner::logical_and);
}

bool UnorderedFold::rounds() const { return is_float(type_) && combiner_ <= Combiner::multiply; }

void UnorderedFold::add(const Lane& value, lang::NodeId node) {
  if (rounds()) add_float(value);
  // Only the nominal value of a rounded fold is taken from here, with the cause of a doubtful one.
  in_order_ = count_++ == 0 ? value : combine(combiner_, type_, in_order_, value, node);
}

void UnorderedFold::add_float(const Lane& value) {
  is_estimate_ = is_estimate_ || values::has_estimate(value);
  std::optional<Interval> interval = finite_interval(type_, values::assumed(value));
  is_finite_ = is_finite_ && interval;
  if (!is_finite_) return;
  is_certain_ = is_certain_ && value.certainty == Certainty::exact;
  if (value.certainty == Certainty::product) {
    const Real unrounded = std::ldexp(interval->magnitude(), -precision_of(type_));
    *interval = {interval->nominal, interval->low - unrounded, interval->high + unrounded};
  }
  if (interval->nominal != 0) {
    const auto [bits, grain] = significant_bits(interval->nominal);
    bits_ += bits == 1 ? 0 : bits;
    grain_ = grain_ == 0 ? grain : std::min(grain_, grain);
  }
  if (combiner_ == Combiner::add) {
    exact_.low += interval->low;
    exact_.high += interval->high;
    greatest_ += interval->magnitude();
    return;
  }
  if (empty()) std::tie(exact_, greatest_) = std::pair(Interval{1, 1, 1}, 1);
  std::tie(exact_.low, exact_.high) =
      std::minmax({exact_.low * interval->low, exact_.low * interval->high,
                   exact_.high * interval->low, exact_.high * interval->high});
  greatest_ *= std::max<Real>(interval->magnitude(), 1);
  if (interval->magnitude() != 0)
    least_ *= interval->low * interval->high <= 0
                  ? 0
                  : std::min({std::fabs(interval->low), std::fabs(interval->high), Real{1}});
}

Lane UnorderedFold::result(lang::NodeId node) const {
  if (!is_estimate_) return bounded_result(node);
  return values::with_estimate(type_,
                               unspecified_lane(in_order_.bits, in_order_.cause, in_order_.origin),
                               bounded_result(node));
}

Lane UnorderedFold::bounded_result(lang::NodeId node) const {
  if (empty()) return identity_of(combiner_, type_);
  if (!rounds() || (count_ == 1 && !is_finite_)) return in_order_;
  const bool is_sum = combiner_ == Combiner::add;
  const int precision = precision_of(type_);
  // Each of count - 1 operations errs by under one unit in the last place, however it rounds.
  const Real drift = std::ldexp(Real(count_ - 1), 1 - precision);
  const Real growth = std::expm1(drift);
  if (!is_finite_ || greatest_ * (1 + growth) > greatest_finite(type_) ||
      (!is_sum && least_ * (1 - growth) < least_normal(type_)))
    return unspecified_lane(
        in_order_.bits, in_order_.cause == Cause::atomic_order ? in_order_.cause : Cause::any_order,
        node);
  const bool may_flush = is_sum && greatest_ != 0 && (!is_certain_ || grain_ < least_normal(type_));
  const bool is_exact = is_certain_ && !may_flush &&
                        (is_sum ? greatest_ <= std::ldexp(grain_, precision) : bits_ <= precision);
  // A device may start a sum from +0, which changes the sign of one that is -0.
  const std::uint64_t negative_zero = cases::float_bits(type_, -0.0);
  if (is_exact && (!is_sum || in_order_.bits != negative_zero)) return exact_lane(in_order_.bits);
  const Real error = is_exact ? 0
                              : growth * (is_sum ? greatest_ : exact_.magnitude()) +
                                    (may_flush ? 2 * count_ * least_normal(type_) : 0);
  return float_range(
      type_, {cases::float_value(type_, in_order_.bits), exact_.low - error, exact_.high + error},
      Cause::any_order, node);
}

}  // namespace cldelta::reference
