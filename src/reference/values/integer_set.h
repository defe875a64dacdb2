#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "reference/values/float_format.h"
#include "reference/values/lane.h"
#include "reference/values/provenance.h"

namespace cldelta::reference::values {

/// Holds the value of an integer of any type, and their sums.
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

struct IntegerRange {
  Wide low = 0;
  Wide high = 0;

  bool is_point() const { return low == high; }
  bool contains(Wide value) const { return low <= value && value <= high; }
  bool contains(const IntegerRange& other) const { return low <= other.low && other.high <= high; }
  void add(const IntegerRange& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

constexpr IntegerRange limits_of(Scalar type) {
  if (type == Scalar::boolean) return {0, 1};
  const Wide count = Wide{1} << lang::bit_width(type);
  return lang::is_signed(type) ? IntegerRange{-count / 2, count / 2 - 1}
                               : IntegerRange{0, count - 1};
}

constexpr Wide value_of(Scalar type, std::uint64_t canonical_bits) {
  return lang::is_signed(type) ? Wide{static_cast<std::int64_t>(canonical_bits)}
                               : Wide{canonical_bits};
}
constexpr std::uint64_t wrapped_bits(Scalar type, Wide value) {
  return lang::canonical(type, static_cast<std::uint64_t>(value));
}
constexpr Wide wrapped(Scalar type, Wide value) {
  return value_of(type, wrapped_bits(type, value));
}
constexpr Wide saturated(Scalar type, Wide value) {
  const IntegerRange limits = limits_of(type);
  return std::clamp(value, limits.low, limits.high);
}

/// What a lane of integer type allows, as ranges that hold negatives, zero or positives alone.
/// By default, that of an absent operand.
struct IntegerSet {
  std::array<IntegerRange, 5> ranges;
  unsigned count = 1;

  const IntegerRange* begin() const { return ranges.data(); }
  const IntegerRange* end() const { return ranges.data() + count; }
  IntegerRange hull() const;
};
IntegerSet integers_of(Scalar type, const Lane& lane);

/// The lane for a range within the type's limits; exact if that is one value.
Lane integer_lane(Scalar type, Wide nominal, IntegerRange range, const Provenance& provenance);

/// 1, 0, or the range of both.
Lane truth_lane(bool nominal, bool may_be_true, bool may_be_false, const Provenance& provenance);

}  // namespace cldelta::reference::values
