#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "reference/values/lane.h"

// Sums and products of floats that stay among the normal numbers, without math options: most float
// operations of most kernels. Each returns false, leaving `out` alone, where the general arithmetic
// of values/ is needed. `out` may be an operand.

namespace cldelta::reference::plain_floats {

inline float to_float(std::uint64_t bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}
inline std::uint64_t to_bits(float value) { return std::bit_cast<std::uint32_t>(value); }

/// Whether neither flushing nor overflow is near.
inline bool is_ordinary(float value) {
  return std::fabs(value) > std::numeric_limits<float>::min() &&
         std::fabs(value) < std::numeric_limits<float>::max();
}

struct Range {
  float low = 0;
  float high = 0;
};

inline bool read_range(const Lane& lane, Range& range) {
  if (lane.is_certain()) {
    range = {to_float(lane.bits), to_float(lane.bits)};
    return is_ordinary(range.low) || (range.low == 0 && lane.certainty == Certainty::exact);
  }
  range = {to_float(lane.low), to_float(lane.high)};
  return lane.certainty == Certainty::float_range && !lane.may_be_nan && is_ordinary(range.low) &&
         is_ordinary(range.high);
}

/// A range that is new takes its cause from `fresh`; else it keeps that of an operand.
inline bool write_range(float nominal, Range range, const Lane& a, const Lane& b, Cause fresh,
                        lang::NodeId node, Lane& out) {
  if (!is_ordinary(range.low) || !is_ordinary(range.high)) return false;
  const Lane& source = a.is_certain() ? b : a;
  out = range.low == range.high ? exact_lane(to_bits(nominal))
                                : Lane{.bits = to_bits(nominal),
                                       .certainty = Certainty::float_range,
                                       .cause = source.is_certain() ? fresh : source.cause,
                                       .origin = source.is_certain() ? node : source.origin,
                                       .low = to_bits(range.low),
                                       .high = to_bits(range.high)};
  return true;
}

/// a + sign * b, where either may be a product that is fused.
inline bool add(const Lane& a, const Lane& b, float sign, Cause fusing, lang::NodeId node,
                Lane& out) {
  Range x;
  Range y;
  if (!read_range(a, x) || !read_range(b, y)) return false;
  if (sign < 0) y = {-y.high, -y.low};
  Range sum{x.low + y.low, x.high + y.high};
  const auto fuse = [&](const Lane& product, float product_sign, const Range& addend) {
    if (product.certainty != Certainty::product) return true;
    const float left = product_sign * to_float(product.low);
    const float right = to_float(product.high);
    sum = {std::min(sum.low, std::fma(left, right, addend.low)),
           std::max(sum.high, std::fma(left, right, addend.high))};
    // A compiler may drop the addition of a zero, and the product then lives on.
    return addend.low != 0 && is_ordinary(left) && is_ordinary(right);
  };
  return fuse(a, 1, y) && fuse(b, sign, x) &&
         write_range(to_float(a.bits) + sign * to_float(b.bits), sum, a, b, fusing, node, out);
}

/// a * b, so that an addition may later take it unrounded.
inline bool multiply(const Lane& a, const Lane& b, lang::NodeId node, Lane& out) {
  Range x;
  Range y;
  if (!read_range(a, x) || !read_range(b, y)) return false;
  const float nominal = to_float(a.bits) * to_float(b.bits);
  // Doubles hold the products of floats exactly.
  const auto [low, high] = std::minmax({double{x.low} * y.low, double{x.low} * y.high,
                                        double{x.high} * y.low, double{x.high} * y.high});
  if (a.certainty == Certainty::product || b.certainty == Certainty::product) {
    // A compiler may drop a factor of one.
    if (std::fabs(to_float(a.bits)) == 1 || std::fabs(to_float(b.bits)) == 1) return false;
  }
  if (a.is_certain() && b.is_certain()) {
    if (!is_ordinary(nominal) && low != 0) return false;
    out =
        low == nominal
            ? exact_lane(to_bits(nominal))
            : Lane{to_bits(nominal), Certainty::product, Cause::none, false, node, a.bits, b.bits};
    return true;
  }
  // One step in a float's bits moves it away from zero or towards it.
  Range product{static_cast<float>(low), static_cast<float>(high)};
  if (!is_ordinary(product.low) || !is_ordinary(product.high)) return false;
  if (product.low > low) product.low = to_float(to_bits(product.low) + (low < 0 ? 1 : -1));
  if (product.high < high) product.high = to_float(to_bits(product.high) + (high < 0 ? -1 : 1));
  return write_range(nominal, product, a, b, Cause::none, node, out);
}

}  // namespace cldelta::reference::plain_floats
