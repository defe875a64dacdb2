#include "lang/half.h"

#include <algorithm>
#include <cmath>

namespace cldelta::lang {

double half_value(std::uint64_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                           : exponent == 0 ? std::ldexp(fraction, -24)
                                           : std::ldexp(1024 + fraction, exponent - 25);
  return bits & 0x8000 ? -magnitude : magnitude;
}

std::uint16_t half_bits(double value) {
  const int sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value)) return sign | 0x7e00;
  if (std::fabs(value) >= 65520) return sign | 0x7c00;
  const int exponent = std::max(std::ilogb(value), -14);
  const int significand = static_cast<int>(std::rint(std::ldexp(std::fabs(value), 10 - exponent)));
  return sign | (((exponent + 14) << 10) + significand);
}

}  // namespace cldelta::lang
