#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "reference/code/code.h"
#include "reference/values/sum_error.h"

// Sums and products of floats that stay among the normal numbers, without math options: most float
// operations of most kernels. Each returns false, leaving `out` alone, where the general arithmetic
// of values/ is needed. `out` may be an operand.

namespace cldelta::reference::plain_floats {

inline float to_float(std::uint64_t bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}
inline std::uint64_t to_bits(float value) { return std::bit_cast<std::uint32_t>(value); }

/// Whether neither flushing nor overflow is near, for a float's bits.
inline bool is_ordinary(std::uint64_t bits) {
  // Doubled, which drops the sign.
  constexpr std::uint32_t least =
      2 * std::bit_cast<std::uint32_t>(std::numeric_limits<float>::min());
  constexpr std::uint32_t most =
      2 * std::bit_cast<std::uint32_t>(std::numeric_limits<float>::max());
  return 2 * static_cast<std::uint32_t>(bits) - (least + 1) < most - (least + 1);
}

struct Range {
  float low = 0;
  float high = 0;
};

inline bool is_ordinary(const Range& range) {
  return is_ordinary(to_bits(range.low)) && is_ordinary(to_bits(range.high));
}

inline bool read_range(const Lane& lane, Range& range) {
  if (lane.is_certain()) {
    range = {to_float(lane.bits), to_float(lane.bits)};
    return is_ordinary(lane.bits) || (range.low == 0 && lane.certainty == Certainty::exact);
  }
  range = {to_float(lane.low), to_float(lane.high)};
  return lane.certainty == Certainty::float_range && !lane.may_be_nan && is_ordinary(lane.low) &&
         is_ordinary(lane.high);
}

/// A range that is new takes its cause from `fresh`; else it keeps that of an operand.
inline bool write_range(float nominal, Range range, const Lane& a, const Lane& b, Cause fresh,
                        const Site& site, Lane& out) {
  if (!is_ordinary(range)) return false;
  const Lane& source = a.is_certain() ? b : a;
  if (range.low == range.high)
    set_exact(out, to_bits(nominal));
  else
    set_lane(out, to_bits(nominal), Certainty::float_range,
             source.is_certain() ? fresh : source.cause,
             source.is_certain() ? site.node->id : source.origin, to_bits(range.low),
             to_bits(range.high));
  return true;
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
    const double error = values::sum_error(product, addend);
    if (error != 0) wide = std::bit_cast<double>((error > 0) == (wide > 0) ? bits + 1 : bits - 1);
  }
  return static_cast<float>(wide);
}

/// Widens `sum` by what fusing gives, if the lane is a product.
inline bool fuse(const Lane& product, float sign, const Range& addend, Range& sum) {
  if (product.certainty != Certainty::product) return true;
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
  return fuse(a, 1, y, sum) && fuse(b, sign, x, sum) &&
         write_range(to_float(a.bits) + sign * to_float(b.bits), sum, a, b, site.fusing, site, out);
}

/// The two ends of a range, which are worked on at once.
using Ends = double __attribute__((vector_size(16)));
using EndBits = std::int64_t __attribute__((vector_size(16)));

/// The least range of floats around ordinary ends. It has no branch on the direction of rounding,
/// which would be as good as random.
inline Range rounded_outwards(Ends ends) {
  constexpr auto mask = static_cast<std::int64_t>(extra_mask);
  const EndBits grows = (ends < 0) ^ EndBits { 0, -1 };
  ends = std::bit_cast<Ends>((std::bit_cast<EndBits>(ends) + (grows & mask)) & ~mask);
  return {static_cast<float>(ends[0]), static_cast<float>(ends[1])};
}

/// multiply() for a range and an exact factor.
inline bool scale(const Lane& range, const Lane& factor, Lane& out) {
  Range x;
  if (!read_range(range, x) || !is_ordinary(factor.bits)) return false;
  const float by = to_float(factor.bits);
  const Range product =
      rounded_outwards((by < 0 ? Ends{x.high, x.low} : Ends{x.low, x.high}) * double{by});
  if (!is_ordinary(product) || product.low == product.high) return false;
  set_lane(out, to_bits(to_float(range.bits) * by), Certainty::float_range, range.cause,
           range.origin, to_bits(product.low), to_bits(product.high));
  return true;
}

/// a * b, so that an addition may later take it unrounded.
inline bool multiply(const Lane& a, const Lane& b, const Site& site, Lane& out) {
  if (a.certainty == Certainty::float_range && b.certainty == Certainty::exact)
    return scale(a, b, out);
  if (b.certainty == Certainty::float_range && a.certainty == Certainty::exact)
    return scale(b, a, out);
  Range x;
  Range y;
  if (!read_range(a, x) || !read_range(b, y)) return false;
  const float nominal = to_float(a.bits) * to_float(b.bits);
  if (a.certainty == Certainty::product || b.certainty == Certainty::product) {
    // A compiler may drop a factor of one.
    if (std::fabs(to_float(a.bits)) == 1 || std::fabs(to_float(b.bits)) == 1) return false;
  }
  // Doubles hold the products of floats exactly.
  const double first = double{x.low} * y.low;
  if (a.is_certain() && b.is_certain()) {
    if (!is_ordinary(to_bits(nominal)) && first != 0) return false;
    if (first == nominal)
      set_exact(out, to_bits(nominal));
    else
      set_lane(out, to_bits(nominal), Certainty::product, Cause::none, site.node->id, a.bits,
               b.bits);
    return true;
  }
  const double second = double{x.low} * y.high;
  const double third = double{x.high} * y.low;
  const double fourth = double{x.high} * y.high;
  return write_range(
      nominal,
      rounded_outwards(Ends{std::min(std::min(first, second), std::min(third, fourth)),
                            std::max(std::max(first, second), std::max(third, fourth))}),
      a, b, Cause::none, site, out);
}

/// The builtin mad(), for which fusing is a matter of accuracy.
inline bool multiply_add(const Lane& a, const Lane& b, const Lane& c, Site site, Lane& out) {
  Lane product;
  site.fusing = Cause::accuracy;
  return multiply(a, b, site, product) && add(product, c, 1, site, out);
}

/// The builtin fma(), for certain factors, unless a compiler may take it for a mere sum or product.
inline bool fused_multiply_add(const Lane& a, const Lane& b, const Lane& c, const Site& site,
                               Lane& out) {
  const auto is_factor = [](const Lane& lane) {
    return lane.is_certain() && is_ordinary(lane.bits) && std::fabs(to_float(lane.bits)) != 1;
  };
  Range addend;
  if (!is_factor(a) || !is_factor(b) || !read_range(c, addend) || addend.low == 0) return false;
  const double product = double{to_float(a.bits)} * to_float(b.bits);
  const float nominal = fused_sum(product, to_float(c.bits));
  // The general arithmetic lets a product live on in a result that equals it.
  for (const Lane* operand : {&a, &b, &c})
    if (std::fabs(to_float(operand->bits)) == std::fabs(nominal)) return false;
  return is_ordinary(to_bits(nominal)) &&
         write_range(nominal, {fused_sum(product, addend.low), fused_sum(product, addend.high)}, c,
                     c, Cause::none, site, out);
}

/// a < b, or a <= b, where that is the same for all that they may be.
inline bool is_less(const Lane& a, const Lane& b, bool or_equal, Lane& out) {
  Range x;
  Range y;
  if (!read_range(a, x) || !read_range(b, y)) return false;
  const bool always = or_equal ? x.high <= y.low : x.high < y.low;
  const bool sometimes = or_equal ? x.low <= y.high : x.low < y.high;
  if (always != sometimes) return false;
  set_exact(out, always);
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
