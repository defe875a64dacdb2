#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "lang/builtins.h"
#include "lang/half.h"
#include "lang/type.h"

namespace cldelta::reference::values {

using lang::Operation;
using lang::Rounding;
using lang::Scalar;

/// Holds every integer and every product's magnitude, and has 11 bits more than a double.
using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64 &&
              std::numeric_limits<Real>::max_exponent >= 16384);

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double quiet_nan = std::numeric_limits<double>::quiet_NaN();

/// Half, float or double. A value of any of them is held in a double.
struct Format {
  Scalar scalar;
  int precision;
  double epsilon;
  double least;  ///< The least subnormal.
  double least_normal;
  double greatest;
  std::uint64_t sign_bit;
  std::uint64_t infinity_bits;
};

inline constexpr Format half_format{Scalar::f16, 11,    0x1p-10, 0x1p-24,
                                    0x1p-14,     65504, 0x8000,  0x7c00};
inline constexpr Format float_format{Scalar::f32,    24,         0x1p-23,   0x1p-149, 0x1p-126,
                                     0x1.fffffep127, 0x80000000, 0x7f800000};
inline constexpr Format double_format{
    Scalar::f64,   53, 0x1p-52, 0x1p-1074, 0x1p-1022, 0x1.fffffffffffffp1023, 1ULL << 63,
    0x7ffULL << 52};

/// The format of that size, so also for an integer type that holds a float's bits.
constexpr const Format& format_of(Scalar scalar) {
  const unsigned bytes = lang::byte_size(scalar);
  return bytes == 4 ? float_format : bytes == 8 ? double_format : half_format;
}

constexpr std::uint64_t magnitude_bits(const Format& format, std::uint64_t bits) {
  return bits & (format.sign_bit - 1);
}
constexpr bool is_nan_bits(const Format& format, std::uint64_t bits) {
  return magnitude_bits(format, bits) > format.infinity_bits;
}
constexpr std::uint64_t quiet_bit(const Format& format) { return 1ULL << (format.precision - 2); }

/// Numbers the values in order: -0 is -1 and +0 is 0.
constexpr std::int64_t ordinal_of_bits(const Format& format, std::uint64_t bits) {
  const auto magnitude = static_cast<std::int64_t>(magnitude_bits(format, bits));
  return bits & format.sign_bit ? ~magnitude : magnitude;
}
constexpr std::uint64_t bits_of_ordinal(const Format& format, std::int64_t ordinal) {
  return ordinal < 0 ? format.sign_bit | static_cast<std::uint64_t>(~ordinal)
                     : static_cast<std::uint64_t>(ordinal);
}

/// The difference between the exponent biases of double and half, in a half's bits.
inline constexpr std::uint64_t half_to_double_bias = (1023 - 15) << 10;

/// Every NaN becomes a quiet one, keeping its sign.
inline double decode(const Format& format, std::uint64_t bits) {
  if (is_nan_bits(format, bits)) return bits & format.sign_bit ? -quiet_nan : quiet_nan;
  if (format.scalar == Scalar::f32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (format.scalar == Scalar::f64) return std::bit_cast<double>(bits);
  const std::uint64_t magnitude = magnitude_bits(format, bits);
  if (magnitude < 0x400 || magnitude == format.infinity_bits) return lang::half_value(bits);
  return std::bit_cast<double>((bits & 0x8000) << 48 | (magnitude + half_to_double_bias) << 42);
}

/// For a value of the format. Every NaN becomes the positive quiet one, whatever the host made.
inline std::uint64_t encode(const Format& format, double value) {
  if (value != value) return format.infinity_bits | quiet_bit(format);
  if (format.scalar == Scalar::f32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  const auto bits = std::bit_cast<std::uint64_t>(value);
  if (format.scalar == Scalar::f64) return bits;
  const std::uint64_t magnitude = (bits << 1 >> 43) - half_to_double_bias;
  const bool is_normal = magnitude >= 0x400 && magnitude < format.infinity_bits && bits << 22 == 0;
  return is_normal ? (bits >> 48 & 0x8000) | magnitude : lang::half_bits(value);
}

/// The value so many ordinals on, stopping at the infinities.
double stepped(const Format& format, double value, int steps);

double round_to(const Format& format, Real value, Rounding rounding = Rounding::nearest_even);

/// The gap between the format's values around a real; at a power of two, the wider gap.
double ulp_at(const Format& format, Real value);

}  // namespace cldelta::reference::values
