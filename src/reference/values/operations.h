#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lang/build_options.h"
#include "lang/builtins.h"
#include "lang/operators.h"
#include "reference/values/lane.h"

// The language's operators and conversions on lanes. Each result covers all that a conforming
// device may compute from any values that the operands allow. No operand is uninitialized, a ticket
// or a pointer. An uncertain result keeps the origin and cause of its first uncertain operand.

namespace cldelta::reference {

/// The freedom that a target, the build options and the pragmas in force give to float operations.
struct FloatRules {
  bool contract = true;
  bool flush_float = false;
  bool flush_double = false;
  bool correctly_rounded_divide_sqrt = false;
  bool no_signed_zeros = false;
  bool finite_only = false;
  bool unsafe = false;
  bool embedded_profile = false;
  bool relaxed_bounds = false;  ///< OpenCL C 2.0 or later, which bounds some errors under `unsafe`.
  bool flush_half = false;     ///< Never in half_to_float and to_half, but in the embedded profile.
  bool truncate_half = false;  ///< Halves may be rounded toward zero, and lack infinity and NaN.
  bool contracts_expressions = false;  ///< As in Settings.
  bool may_stay_unrounded = false;     ///< Under that, of an operation whose result another takes.
};

/// The rules where no pragma says otherwise. FP_CONTRACT OFF clears `contract`, unless the options
/// have mad_enable.
FloatRules float_rules(const lang::Target& target, const lang::BuildOptions& options);

enum class Hazard : std::uint8_t { none, possible, certain };

/// One evaluation of one operation: what it needs to know, and what it ran into.
struct Evaluation {
  FloatRules rules;
  lang::NodeId node{};
  /// `certain` if the operands are certain and it happens; `possible` if it does for some values of
  /// uncertain ones. The result is the wrapped or saturated one.
  Hazard signed_overflow = Hazard::none;
  Hazard conversion_overflow = Hazard::none;  ///< Of a cast from float to integer.
  Hazard bad_division = Hazard::none;         ///< By zero, or MIN / -1; the result is unspecified.
  /// A nominal operand or result is infinite or NaN, against the promise of `finite_only`.
  bool broke_finite_promise = false;
};

/// From add to shift_right. A shift's count has the type `right_type`, and is taken modulo the
/// width; otherwise both types are the same.
Lane arithmetic(lang::BinaryOp op, lang::Scalar type, const Lane& left, lang::Scalar right_type,
                const Lane& right, Evaluation& evaluation);

/// negate or bit_not.
Lane arithmetic(lang::UnaryOp op, lang::Scalar type, const Lane& operand, Evaluation& evaluation);

/// A comparison, as the int 0 or 1; or the range of both.
Lane compare(lang::BinaryOp op, lang::Scalar type, const Lane& left, const Lane& right,
             Evaluation& evaluation);

/// A cast or an implicit conversion; `to` may be bool.
Lane cast(lang::Scalar from, lang::Scalar to, const Lane& operand, Evaluation& evaluation);

/// The same bits as another type of the same size, as through as_, a union or memory. A product
/// stays one even as an integer, since a compiler sees through the way there and back.
Lane reinterpret(lang::Scalar from, lang::Scalar to, const Lane& operand);

/// The same bytes, little-endian, cut into lanes of another size. Both spans cover as many bytes.
void repack(lang::Scalar from, std::span<const Lane> lanes, lang::Scalar to,
            std::span<Lane> results);

/// The lane, or zero too where it may be a subnormal that the rules let a mere copy flush.
Lane flushable(lang::Scalar type, const Lane& lane, const FloatRules& rules, lang::NodeId node);

/// A lane with the first one's nominal value that allows all that either does.
Lane either(lang::Scalar type, const Lane& first, const Lane& second);

/// What a vector `?:` gives in one lane: `if_set` if the condition's top bit is set.
Lane select_lane(lang::Scalar condition_type, const Lane& condition, lang::Scalar type,
                 const Lane& if_set, const Lane& if_clear);

/// Whether a device may have these canonical bits in the lane's place.
bool allows(lang::Scalar type, const Lane& lane, std::uint64_t bits);

/// Every value that the lane allows, the nominal one first; nothing if they are more than `most`.
std::optional<std::vector<std::uint64_t>> possible_values(lang::Scalar type, const Lane& lane,
                                                          std::size_t most);

/// The least and the greatest value that a lane allows, canonical and in the order of `type`.
struct Extent {
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  bool has_numbers = true;  ///< False for a float that is surely NaN.
  bool may_be_nan = false;
};
Extent extent_of(lang::Scalar type, const Lane& lane);

/// A builtin on values. `arguments` holds the lanes of all arguments, one after another; `results`
/// takes those of the result, then those stored through a pointer parameter (frexp, sincos), which
/// takes no lanes in `arguments`. The two do not overlap.
using ValueFunction =
    std::function<void(std::span<const Lane> arguments, std::span<Lane> results, Evaluation&)>;

/// For the families integer, math, common, geometric, relational, convert, reinterpret and shuffle.
/// Empty for an overload that the reference does not run.
ValueFunction bind_builtin(const lang::Builtin& builtin, const lang::Signature& signature);

using Rounding = lang::Rounding;

/// What vload_half makes of a lane of type half, and vstore_half of a float or double.
Lane half_to_float(const Lane& half, Evaluation& evaluation);
Lane to_half(lang::Scalar from, const Lane& operand, Rounding rounding, Evaluation& evaluation);

}  // namespace cldelta::reference
