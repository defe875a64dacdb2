#pragma once

#include <initializer_list>

#include "reference/values/integer_set.h"
#include "reference/values/lane.h"

namespace cldelta::reference::values {

/// An operation's mathematical result at one point, before it wraps.
struct IntegerValue {
  Wide value = 0;
  bool is_open = false;  ///< The specification gives no result here; `value` is only nominal.
};

/// One range of each operand, none of which mixes negatives, zero and positives.
using IntegerBox = std::array<IntegerRange, 3>;

struct IntegerRule {
  /// `type` is the first operand's. Where the result is open, it is so at a box's corner too.
  IntegerValue (*at)(Scalar type, Wide a, Wide b, Wide c) = nullptr;
  /// Covers the results in a box too large to go through. Null for an operation that is monotonic
  /// in each operand alone.
  IntegerRange (*bound)(Scalar type, const IntegerBox& box) = nullptr;
};

struct IntegerOperand {
  Scalar type;
  const Lane& lane;
};

struct IntegerResult {
  Lane lane;
  bool may_wrap = false;
  bool may_be_open = false;
};

/// Applies a rule to all values of up to three operands. The result's range is exact where the
/// operation is monotonic or the operands have few values. Otherwise it is the rule's `bound`,
/// which for the bitwise operators comes from the bits that are known.
IntegerResult apply_rule(const IntegerRule& rule, Scalar result_type,
                         std::initializer_list<IntegerOperand> operands, lang::NodeId node);

/// The product; past 2^126, a number that large with the product's low 64 bits.
Wide product_of(Wide a, Wide b);

}  // namespace cldelta::reference::values
