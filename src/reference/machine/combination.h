#pragma once

#include "lang/builtins.h"
#include "reference/machine/float_range.h"

// What atomics and the reductions of a group make of their values.
namespace cldelta::reference {

/// Integers wrap. A logical combiner takes and gives 0 or 1.
Lane combine(lang::Combiner combiner, lang::Scalar type, const Lane& first, const Lane& second,
             lang::NodeId node);

/// What combines with any value to give that value.
Lane identity_of(lang::Combiner combiner, lang::Scalar type);

/// Combines values in an order that is the device's choice. That matters only for a sum or a
/// product of floats, which is exact if no order can round, and otherwise has a bound that holds
/// for every order.
class UnorderedFold {
 public:
  UnorderedFold(lang::Combiner combiner, lang::Scalar type) : combiner_(combiner), type_(type) {}

  bool empty() const { return count_ == 0; }
  void add(const Lane& value, lang::NodeId node);
  Lane result(lang::NodeId node) const;

 private:
  bool rounds() const;
  void add_float(const Lane& value);
  /// As if the values' estimates were promises.
  Lane bounded_result(lang::NodeId node) const;

  lang::Combiner combiner_;
  lang::Scalar type_;
  std::uint64_t count_ = 0;
  Lane in_order_;  ///< In the order in which the values came.
  Interval exact_;
  /// Bounds on the magnitude of whatever some of the values give; the least is for products.
  Real greatest_ = 0;
  Real least_ = 1;
  /// Each partial sum is a multiple of this, and each partial product needs at most `bits_`.
  Real grain_ = 0;
  int bits_ = 0;
  bool is_certain_ = true;
  bool is_estimate_ = false;
  bool is_finite_ = true;
};

}  // namespace cldelta::reference
