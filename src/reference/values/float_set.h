#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "reference/values/float_format.h"
#include "reference/values/lane.h"

namespace cldelta::reference::values {

/// The order of floats in which -0 comes before +0. Neither is NaN.
inline bool precedes(double a, double b) {
  return ordinal_of_bits(double_format, std::bit_cast<std::uint64_t>(a)) <
         ordinal_of_bits(double_format, std::bit_cast<std::uint64_t>(b));
}

/// An interval of floats, and perhaps NaN. Starts empty.
struct FloatSet {
  double low = infinity;
  double high = -infinity;
  bool nan = false;

  bool has_numbers() const { return low <= high; }
  /// One number, and no NaN.
  bool is_point() const { return !nan && has_numbers() && !precedes(low, high); }
  bool is_finite() const { return !nan && low > -infinity && high < infinity; }
  bool has_infinity() const { return has_numbers() && (low == -infinity || high == infinity); }
  /// Counts the two zeros as one.
  bool contains(double value) const { return low <= value && value <= high; }
  /// Whether it holds a number with a magnitude from `least` to `most`.
  bool reaches(double least, double most) const {
    return (low <= most && high >= least) || (high >= -most && low <= -least);
  }
  double least_magnitude() const {
    return contains(0) ? 0 : std::min(std::fabs(low), std::fabs(high));
  }
  double greatest_magnitude() const { return std::max(std::fabs(low), std::fabs(high)); }

  void add(double value) {
    if (std::isnan(value)) {
      nan = true;
      return;
    }
    if (precedes(value, low)) low = value;
    if (precedes(high, value)) high = value;
  }
  void add(const FloatSet& other) {
    nan = nan || other.nan;
    if (!other.has_numbers()) return;
    add(other.low);
    add(other.high);
  }
  /// Adds both signs of a magnitude.
  void add_both(double value) {
    add(value);
    add(-value);
  }
};

inline constexpr FloatSet every_float{-infinity, infinity, true};

inline FloatSet only(double value) {
  FloatSet set;
  set.add(value);
  return set;
}

/// What a lane of float type allows, or the floats whose bits a float_range or nan lane holds.
inline FloatSet floats_of(const Format& format, const Lane& lane) {
  if (lane.is_certain()) return only(decode(format, lane.bits));
  if (lane.certainty == Certainty::float_range)
    return {decode(format, lane.low), decode(format, lane.high), lane.may_be_nan};
  return lane.certainty == Certainty::nan ? FloatSet{.nan = true} : every_float;
}

/// A part of a set in which functions have no special case: one zero, one infinity, NaN (as both
/// ends), or finite numbers of one sign.
struct Piece {
  double low;
  double high;

  bool is_point() const { return !(low < high); }
  bool is_ordinary() const { return low != 0 && std::isfinite(low); }
};

/// The pieces of one operand; by default that of an absent one.
struct Pieces {
  /// Leaves the other items unset: clearing them would cost as much as a simple operation.
  Pieces() { items[0] = {}; }

  std::array<Piece, 8> items;
  unsigned count = 1;
};
Pieces pieces_of(const Format& format, const FloatSet& set);

/// One piece of each operand.
using Box = std::array<Piece, 3>;

template <class Visit>
void for_each_box(const Pieces& a, const Pieces& b, const Pieces& c, Visit visit) {
  for (unsigned i = 0; i < a.count; ++i)
    for (unsigned j = 0; j < b.count; ++j)
      for (unsigned k = 0; k < c.count; ++k) visit(Box{a.items[i], b.items[j], c.items[k]});
}
template <class Visit>
void for_each_box(const Pieces& a, const Pieces& b, Visit visit) {
  for_each_box(a, b, Pieces(), visit);
}
template <class Visit>
void for_each_box(const Pieces& a, Visit visit) {
  for_each_box(a, Pieces(), Pieces(), visit);
}

/// A function that is monotonic in each operand alone has its extremes at a box's corners.
template <class Visit>
void for_each_corner(const Box& box, Visit visit) {
  const unsigned wide =
      (box[0].is_point() ? 0 : 1) | (box[1].is_point() ? 0 : 2) | (box[2].is_point() ? 0 : 4);
  for (unsigned corner = wide;; corner = (corner - 1) & wide) {
    visit(corner & 1 ? box[0].high : box[0].low, corner & 2 ? box[1].high : box[1].low,
          corner & 4 ? box[2].high : box[2].low);
    if (corner == 0) return;
  }
}

}  // namespace cldelta::reference::values
