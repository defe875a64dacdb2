#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <tuple>

#include "reference/code/code.h"

// Sums and products of floats that stay among the normal numbers, without math options: most float
// operations of most kernels. Each returns false, leaving `out` alone, where the general arithmetic
// of values/ is needed. `out` may be an operand.

namespace cldelta::reference::plain_floats {

inline float to_float(std::uint64_t bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}
inline std::uint64_t to_bits(float value) { return std::bit_cast<std::uint32_t>(value); }

/// Whether neither flushing nor overflow is near, for a float's bits without the sign.
inline bool is_ordinary_magnitude(std::uint64_t bits) {
  constexpr std::uint64_t least = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::min());
  constexpr std::uint64_t most = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max());
  return bits - (least + 1) < most - (least + 1);
}
constexpr std::uint64_t sign_bit = std::uint64_t{1} << 31;
inline bool is_ordinary(std::uint64_t bits) { return is_ordinary_magnitude(bits & ~sign_bit); }

struct Range {
  float low = 0;
  float high = 0;
};

inline bool read_range(const Lane& lane, Range& range) {
  if (lane.is_certain()) {
    range = {to_float(lane.bits), to_float(lane.bits)};
    return is_ordinary(lane.bits) ||
           ((lane.bits & ~sign_bit) == 0 && lane.certainty == Certainty::exact);
  }
  range = {to_float(lane.low), to_float(lane.high)};
  return lane.certainty == Certainty::float_range && !lane.may_be_nan && is_ordinary(lane.low) &&
         is_ordinary(lane.high);
}

/// For the bits of two ordinary ends. A range that is new takes its cause from `fresh`; else it
/// keeps that of an operand.
inline void write_range(float nominal, std::uint64_t low, std::uint64_t high, const Lane& a,
                        const Lane& b, Cause fresh, const Site& site, Lane& out) {
  const Lane& source = a.is_certain() ? b : a;
  if (low == high)
    set_exact(out, to_bits(nominal));
  else if (source.is_certain())
    set_lane(out, to_bits(nominal), Certainty::float_range, fresh, site.node->id, low, high);
  else
    set_lane(out, to_bits(nominal), Certainty::float_range, source.cause, source.origin, low, high);
}

/// The low bits of a double that a float has no room for.
constexpr unsigned extra_bits =
    std::numeric_limits<double>::digits - std::numeric_limits<float>::digits;
constexpr std::uint64_t extra_mask = (std::uint64_t{1} << extra_bits) - 1;

/// As std::fma where the result is ordinary, without a call of the library.
inline float fused_sum(double product, float addend) {
  double wide = product + addend;
  // Rounding twice goes wrong only if the first lands midway between two floats.
  if (const auto bits = std::bit_cast<std::uint64_t>(wide);
      (bits & extra_mask) == extra_mask / 2 + 1) [[unlikely]] {
    const double part = wide - product;
    const double error = (product - (wide - part)) + (addend - part);
    if (error != 0) wide = std::bit_cast<double>((error > 0) == (wide > 0) ? bits + 1 : bits - 1);
  }
  return static_cast<float>(wide);
}

/// Widens `sum` by what fusing gives, if the lane is a product.
inline bool fuse(const Lane& product, float sign, const Range& addend, Range& sum) {
  if (product.certainty != Certainty::product) return true;
  // Doubles hold the products of floats exactly.
  const double unrounded = double{sign * to_float(product.low)} * to_float(product.high);
  sum = {std::min(sum.low, fused_sum(unrounded, addend.low)),
         std::max(sum.high, fused_sum(unrounded, addend.high))};
  // A compiler may drop the addition of a zero, and the product then lives on.
  return addend.low != 0 && is_ordinary(product.low) && is_ordinary(product.high);
}

/// a + sign * b, where either may be a product that is fused.
inline bool add(const Lane& a, const Lane& b, float sign, const Site& site, Lane& out) {
  Range x;
  Range y;
  if (!read_range(a, x) || !read_range(b, y)) return false;
  if (sign < 0) y = {-y.high, -y.low};
  Range sum{x.low + y.low, x.high + y.high};
  if (!fuse(a, 1, y, sum) || !fuse(b, sign, x, sum) || !is_ordinary(to_bits(sum.low)) ||
      !is_ordinary(to_bits(sum.high)))
    return false;
  write_range(to_float(a.bits) + sign * to_float(b.bits), to_bits(sum.low), to_bits(sum.high), a, b,
              site.fusing, site, out);
  return true;
}

/// The bits of the next float above or below a double, or of that double. False unless ordinary.
/// It has no branch on the direction, which would be as good as random.
inline bool round_outwards(double value, bool up, std::uint64_t& bits) {
  constexpr std::uint64_t rebias = std::uint64_t{std::numeric_limits<double>::max_exponent -
                                                 std::numeric_limits<float>::max_exponent}
                                   << (std::numeric_limits<float>::digits - 1);
  const auto wide = std::bit_cast<std::int64_t>(value);
  const std::uint64_t if_negative = wide >> 63;
  const std::uint64_t moved = wide + ((up ? ~if_negative : if_negative) & extra_mask);
  const std::uint64_t magnitude = (moved << 1 >> (extra_bits + 1)) - rebias;
  bits = magnitude | (if_negative & sign_bit);
  return is_ordinary_magnitude(magnitude);
}

/// a * b, so that an addition may later take it unrounded.
inline bool multiply(const Lane& a, const Lane& b, const Site& site, Lane& out) {
  Range x;
  Range y;
  if (!read_range(a, x) || !read_range(b, y)) return false;
  const float nominal = to_float(a.bits) * to_float(b.bits);
  if (a.certainty == Certainty::product || b.certainty == Certainty::product) {
    // A compiler may drop a factor of one.
    if (std::fabs(to_float(a.bits)) == 1 || std::fabs(to_float(b.bits)) == 1) return false;
  }
  double low = double{x.low} * y.low;
  if (a.is_certain() && b.is_certain()) {
    if (!is_ordinary(to_bits(nominal)) && low != 0) return false;
    if (low == nominal)
      set_exact(out, to_bits(nominal));
    else
      set_lane(out, to_bits(nominal), Certainty::product, Cause::none, site.node->id, a.bits,
               b.bits);
    return true;
  }
  double high = double{x.high} * y.high;
  if (a.is_certain() || b.is_certain()) {
    if ((a.is_certain() ? x.low : y.low) < 0) std::swap(low, high);
  } else {
    const double p = double{x.low} * y.high;
    const double q = double{x.high} * y.low;
    std::tie(low, high) = std::pair(std::min(std::min(low, high), std::min(p, q)),
                                    std::max(std::max(low, high), std::max(p, q)));
  }
  std::uint64_t low_bits = 0;
  std::uint64_t high_bits = 0;
  if (!round_outwards(low, false, low_bits) || !round_outwards(high, true, high_bits)) return false;
  write_range(nominal, low_bits, high_bits, a, b, Cause::none, site, out);
  return true;
}

/// For an exact integer that a float holds. The sign of a zero depends on the rules.
inline bool from_integer(const Lane& a, lang::Scalar type, Lane& out) {
  constexpr std::int64_t most = std::int64_t{1} << std::numeric_limits<float>::digits;
  const auto value = static_cast<std::int64_t>(a.bits);
  if (a.certainty != Certainty::exact || value == 0 || value > most ||
      value < (is_signed(type) ? -most : 0))
    return false;
  set_exact(out, to_bits(static_cast<float>(value)));
  return true;
}

}  // namespace cldelta::reference::plain_floats
