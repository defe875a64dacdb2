#pragma once

#include "reference/values/lane.h"

namespace cldelta::reference::values {

/// Keeps track of why one operation's result is uncertain.
class Provenance {
 public:
  explicit Provenance(lang::NodeId node = {}) : node_(node) {}

  void take(const Lane& operand) {
    if (operand.is_certain()) return;
    const bool poisons = is_poison(operand);
    if (!has_uncertain_operand_ || (poisons && !is_poisoned_)) {
      inherited_ = operand.cause;
      origin_ = operand.origin;
    }
    has_uncertain_operand_ = true;
    has_unspecified_operand_ |= operand.certainty == Certainty::unspecified;
    is_poisoned_ |= poisons;
  }
  /// A freedom of the operation itself. The first one counts.
  void note(Cause cause) {
    if (own_ == Cause::none) own_ = cause;
  }

  bool has_uncertain_operand() const { return has_uncertain_operand_; }
  bool has_unspecified_operand() const { return has_unspecified_operand_; }
  /// Whether the result is unspecified whatever the operation makes of its operands.
  bool is_poisoned() const { return is_poisoned_; }

  /// Gives an uncertain lane its cause and origin.
  Lane explained(Lane lane) const {
    // A zero's sign or a NaN's bits seldom explain a difference that has another possible cause.
    const bool is_slight = inherited_ == Cause::signed_zero || inherited_ == Cause::nan_bits;
    const bool inherits = has_uncertain_operand_ && (!is_slight || own_ == Cause::none);
    lane.cause = inherits ? inherited_ : own_;
    lane.origin = inherits ? origin_ : node_;
    return lane;
  }
  /// The result where the operation promises nothing, for the reason given.
  Lane unspecified(std::uint64_t nominal, Cause cause) const {
    return has_unspecified_operand_ ? unspecified_lane(nominal, inherited_, origin_)
                                    : unspecified_lane(nominal, cause, node_);
  }

 private:
  /// Compilers treat these as no value at all, so that even `x & 1` may be anything. What is only
  /// inaccurate, or depends on an order, is still some one value.
  static bool is_poison(const Lane& lane) {
    return lane.certainty == Certainty::unspecified &&
           (lane.cause == Cause::open_result || lane.cause == Cause::padding ||
            lane.cause == Cause::math_option);
  }

  lang::NodeId node_;
  lang::NodeId origin_{};
  Cause inherited_ = Cause::none;
  Cause own_ = Cause::none;
  bool has_uncertain_operand_ = false;
  bool has_unspecified_operand_ = false;
  bool is_poisoned_ = false;
};

/// Explains the union of several values by the uncertain lane that chooses among them.
inline Lane chosen_by(const Lane& chooser, Lane all) {
  const bool is_explained = all.certainty >= Certainty::nan && all.cause != Cause::none;
  if (all.is_certain() || is_explained) return all;
  all.cause = chooser.cause;
  all.origin = chooser.origin;
  return all;
}

}  // namespace cldelta::reference::values
