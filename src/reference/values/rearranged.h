#pragma once

#include "lang/operators.h"
#include "reference/values/float_format.h"
#include "reference/values/lane.h"

// + - * / under unsafe math, where a compiler may reassociate, distribute, and multiply by a
// reciprocal. However an expression of n roundings is rearranged, its result lies within
// n * epsilon * M of the true one, where M is the expression's value with every term made positive.
// That is twice the textbook's first-order bound, which covers the higher orders while
// n * epsilon <= 1. So a lane keeps, beside its range:
//
//   roundings  n
//   magnitude  M, rounded up to the high half of a double
//   grain      If every term is a multiple of 2^grain and M is small enough, no order rounds at
//              all: the range is one value, and lacks the error until a later operation rounds.
//              `no_grain` once the range holds the error.
namespace cldelta::reference::values {

inline constexpr int no_grain = -128;

/// False, leaving `out` alone, if an operand or the result may be infinite or NaN. `out` may be an
/// operand. Estimates are carried along.
bool rearranged(lang::BinaryOp op, const Format& format, const Lane& left, const Lane& right,
                lang::NodeId node, Lane& out);

/// Whether a compiler could rearrange the operations behind the lane with those that follow.
inline bool has_terms(const Lane& lane) {
  return lane.certainty == Certainty::float_range && lane.roundings != 0;
}

/// The terms of operands that an operation only passes on or chooses among, such as `-` or fmax.
class PassedTerms {
 public:
  void take(const Format& format, const Lane& operand);
  Lane given_to(const Format& format, Lane result) const;

 private:
  double magnitude_ = 0;
  double plain_magnitude_ = 0;  ///< Of the operands without terms.
  std::uint32_t roundings_ = 0;
  int grain_ = no_grain;
};

}  // namespace cldelta::reference::values
