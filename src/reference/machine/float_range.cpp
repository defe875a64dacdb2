#include "reference/machine/float_range.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "case/data.h"
#include "reference/values/operations.h"

namespace cldelta::reference {
namespace {

/// The greatest float that is at most the value; -0 for a zero.
std::uint64_t rounded_down(lang::Scalar type, Real value) {
  const std::uint64_t sign = std::uint64_t{1} << (bit_width(type) - 1);
  std::uint64_t bits = cases::float_bits(type, static_cast<double>(value));
  if (cases::float_value(type, bits) > value) bits = bits & sign ? bits + 1 : bits - 1;
  return bits == 0 ? sign : bits;
}

}  // namespace

Real Interval::magnitude() const { return std::max(std::fabs(low), std::fabs(high)); }

std::optional<Interval> finite_interval(lang::Scalar type, const Lane& lane) {
  if (lane.certainty == Certainty::unspecified) return std::nullopt;
  const Extent extent = extent_of(type, lane);
  if (!extent.has_numbers || extent.may_be_nan) return std::nullopt;
  const Interval interval{cases::float_value(type, lane.bits), cases::float_value(type, extent.low),
                          cases::float_value(type, extent.high)};
  return std::isfinite(interval.low) && std::isfinite(interval.high) ? std::optional(interval)
                                                                     : std::nullopt;
}

Lane float_range(lang::Scalar type, const Interval& interval, Cause cause, lang::NodeId origin) {
  const std::uint64_t sign = std::uint64_t{1} << (bit_width(type) - 1);
  Lane lane = exact_lane(cases::float_bits(type, static_cast<double>(interval.nominal)));
  const std::uint64_t low = rounded_down(type, std::min(interval.low, interval.nominal));
  const std::uint64_t high = rounded_down(type, -std::max(interval.high, interval.nominal)) ^ sign;
  if (low == high) return lane;
  lane.certainty = Certainty::float_range;
  lane.cause = cause;
  lane.origin = origin;
  lane.low = low;
  lane.high = high;
  return lane;
}

int precision_of(lang::Scalar type) {
  return type == lang::Scalar::f16 ? 11 : type == lang::Scalar::f32 ? FLT_MANT_DIG : DBL_MANT_DIG;
}

Real least_normal(lang::Scalar type) {
  return type == lang::Scalar::f16 ? 0x1p-14 : type == lang::Scalar::f32 ? FLT_MIN : DBL_MIN;
}

Real greatest_finite(lang::Scalar type) {
  return type == lang::Scalar::f16 ? 65504 : type == lang::Scalar::f32 ? FLT_MAX : DBL_MAX;
}

}  // namespace cldelta::reference
