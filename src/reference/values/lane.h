#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "lang/type.h"

namespace cldelta::reference {

enum class Certainty : std::uint8_t {
  exact,
  /// A float that is `bits` for every use but one: it is the rounded product of `low` and `high`,
  /// and an addition may take it unrounded. A negation flips the signs of `bits` and `low`.
  product,
  /// An integer from `low` to `high`, canonical and in the order of its type.
  integer_range,
  /// A float from `low` to `high`, with -0 below +0, or any NaN if `may_be_nan`. In a lane of
  /// integer type: the bits of such a float, after as_ or a union.
  float_range,
  /// Any NaN; or in a lane of integer type, its bits.
  nan,
  /// Any bits at all.
  unspecified,
  /// Never written. May be copied with its vector, and not used.
  uninitialized,
  /// One of the values that a contended atomic counter hands out: `low` names the counter.
  ticket,
  /// See memory/pointer.h.
  pointer,
};

/// Why a value is uncertain; decides what a `permitted` verdict says.
enum class Cause : std::uint8_t {
  none,
  accuracy,  ///< An error bound.
  contraction,
  contraction_across_statements,
  denormal,
  signed_zero,
  nan_bits,
  math_option,  ///< A build option such as -cl-fast-relaxed-math.
  open_result,  ///< The specification leaves it unspecified or to the implementation.
  atomic_order,
  any_order,  ///< A float sum or product whose order is the device's choice.
  image,      ///< A pixel's conversion, addressing or filtering.
  padding,
  fault,  ///< The fault at `origin` left it unknown, in a run that weighs faults.
  address,
  excess_precision,  ///< A half that may be kept as a float, and rounded later.
};

/// A scalar, or one lane of a vector, with all that a device may have computed in its place.
struct Lane {
  std::uint64_t bits = 0;  ///< Nominal and canonical: correctly rounded, unfused, unflushed.
  Certainty certainty = Certainty::exact;
  Cause cause = Cause::none;
  bool may_be_nan = false;
  lang::NodeId origin{};  ///< The operation that the uncertainty, or the product, comes from.
  std::uint64_t low = 0;  ///< Meaningless in an exact lane, as is `high`.
  std::uint64_t high = 0;
  /// The sums and products behind a float range: see values/rearranged.h. Without unsafe math,
  /// `roundings` is 1 for one sum or product of exact halves, and otherwise 0.
  std::uint32_t magnitude = 0;
  std::uint32_t roundings : 22 = 0;
  std::int32_t grain : 8 = 0;
  /// Of an unspecified lane: `low` and `high` hold a plausible range. See values/estimate.h.
  bool is_estimated : 1 = false;
  bool estimates_floats : 1 = false;  ///< That range is a float_range, and no integer_range.

  bool is_certain() const { return certainty <= Certainty::product; }
};

inline Lane exact_lane(std::uint64_t bits) { return {.bits = bits}; }

inline Lane unspecified_lane(std::uint64_t nominal, Cause cause, lang::NodeId origin) {
  return {.bits = nominal, .certainty = Certainty::unspecified, .cause = cause, .origin = origin};
}

/// Leaves the fields from `low` on, which mean nothing in an exact lane, unwritten.
inline void set_exact(Lane& lane, std::uint64_t bits) {
  lane.bits = bits;
  // As one store. Exact, no cause and no origin are all zero.
  std::memset(reinterpret_cast<char*>(&lane) + offsetof(Lane, certainty), 0,
              offsetof(Lane, low) - offsetof(Lane, certainty));
}

/// Field by field: a whole Lane would be put together on the stack, and be slow to read back.
inline void set_lane(Lane& lane, std::uint64_t bits, Certainty certainty, Cause cause,
                     lang::NodeId origin, std::uint64_t low, std::uint64_t high) {
  lane = {};
  lane.bits = bits;
  lane.certainty = certainty;
  lane.cause = cause;
  lane.origin = origin;
  lane.low = low;
  lane.high = high;
}

}  // namespace cldelta::reference
