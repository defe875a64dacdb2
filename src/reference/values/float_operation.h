#pragma once

#include "reference/values/float_set.h"
#include "reference/values/integer_set.h"
#include "reference/values/operations.h"
#include "reference/values/provenance.h"
#include "reference/values/rearranged.h"

namespace cldelta::reference::values {

/// The lane for a set of floats; exact if that is one number.
Lane float_lane(const Format& format, double nominal, FloatSet set, const Provenance& provenance);

/// One evaluation of an operation on floats. It applies the freedoms that all of them share to the
/// operands and the result: flushing, the sign of zero, and assumptions about infinities and NaN.
class FloatOperation {
 public:
  explicit FloatOperation(Evaluation& evaluation)
      : evaluation_(evaluation), provenance_(evaluation.node) {}

  const FloatRules& rules() const { return evaluation_.rules; }
  Provenance& provenance() { return provenance_; }

  bool flushes(const Format& format) const;
  /// Whether results may be rounded toward zero instead, as in the embedded profile.
  bool may_truncate(const Format& format) const {
    if (format.scalar == Scalar::f16 && rules().truncate_half) return true;
    return rules().embedded_profile && format.scalar != Scalar::f64;
  }
  /// For the half_ functions, which may flush on any device. Call it before reading.
  void always_flush() { always_flushes_ = true; }

  /// All that the device may take the operand for.
  FloatSet read(const Format& format, const Lane& operand);
  /// An int operand, as floats.
  FloatSet read_int(const Lane& operand);

  /// Marks the operation as one whose result is an operand but for its sign or type, so that unsafe
  /// math may rearrange across it. Call it before reading.
  void passes_operands_on() { passes_operands_on_ = rules().unsafe; }

  /// Adds a result that has been rounded, and may have been subnormal before that.
  void add_rounded(const Format& format, FloatSet& set, double value);

  /// Adds the inner neighbours of rounded results, where they may be truncated instead.
  void add_truncations(const Format& format, FloatSet& set);

  Lane result(const Format& format, double nominal, FloatSet set);
  Lane integer_result(Scalar type, Wide nominal, IntegerRange range);
  Lane truth(bool nominal, bool may_be_true, bool may_be_false);
  Lane unspecified(const Format& format, double nominal, Cause cause);
  /// Likewise, where any plausible implementation gives a number of `likely`.
  Lane estimated(const Format& format, double nominal, FloatSet likely, Cause cause);

 private:
  void apply_freedoms(const Format& format, double nominal, FloatSet& set);
  bool is_unpredictable() const;
  Lane kept_product(const Format& format, const Lane& result) const;

  Evaluation& evaluation_;
  Provenance provenance_;
  PassedTerms terms_;
  const Lane* product_ = nullptr;
  const Format* product_format_ = nullptr;
  bool always_flushes_ = false;
  bool passes_operands_on_ = false;
  bool is_outside_assumptions_ = false;
  bool may_have_flushed_ = false;
  bool may_signal_ = false;
};

/// The lane with both zeros, if it may hold one and the rules ignore their signs. A mere choice
/// can then change a sign, as when `x < 0 ? x : 0` becomes a minimum.
Lane with_either_zero(Scalar type, const Lane& lane, const FloatRules& rules, lang::NodeId node);

}  // namespace cldelta::reference::values
