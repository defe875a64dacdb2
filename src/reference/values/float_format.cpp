#include "reference/values/float_format.h"

#include <algorithm>
#include <cmath>

namespace cldelta::reference::values {
namespace {

double nearest_in_format(const Format& format, Real value) {
  if (format.scalar == Scalar::f32) return static_cast<float>(value);
  if (format.scalar == Scalar::f64) return static_cast<double>(value);
  const Real gap = ulp_at(format, value);
  const auto rounded = static_cast<double>(std::rint(value / gap) * gap);
  return std::fabs(rounded) > format.greatest ? std::copysign(infinity, rounded) : rounded;
}

}  // namespace

double stepped(const Format& format, double value, int steps) {
  const auto last = static_cast<std::int64_t>(format.infinity_bits);
  const std::int64_t ordinal = ordinal_of_bits(format, encode(format, value)) + steps;
  return decode(format, bits_of_ordinal(format, std::clamp(ordinal, ~last, last)));
}

double round_to(const Format& format, Real value, Rounding rounding) {
  const double nearest = nearest_in_format(format, value);
  if (rounding == Rounding::toward_zero)
    rounding = value < 0 ? Rounding::toward_positive : Rounding::toward_negative;
  if (rounding == Rounding::toward_positive && nearest < value) return stepped(format, nearest, 1);
  if (rounding == Rounding::toward_negative && nearest > value) return stepped(format, nearest, -1);
  return nearest;
}

double ulp_at(const Format& format, Real value) {
  const double magnitude = std::min(std::fabs(static_cast<double>(value)), double_format.greatest);
  const auto binade =
      std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) & double_format.infinity_bits);
  return std::max(binade, format.least_normal) * format.epsilon;
}

}  // namespace cldelta::reference::values
