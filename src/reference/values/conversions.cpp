#include <utility>

#include "reference/values/estimate.h"
#include "reference/values/families.h"
#include "reference/values/float_operation.h"
#include "reference/values/integer_operation.h"

namespace cldelta::reference {
namespace values {
namespace {

struct Conversion {
  Scalar from;
  Scalar to;
  std::optional<Rounding> rounding;  ///< Left out: the default.
  bool saturates = false;
};

Lane convert_between_integers(const Conversion& conversion, const Lane& operand,
                              lang::NodeId node) {
  const Scalar from = conversion.from;
  const Scalar to = conversion.to;
  if (!conversion.saturates && lang::byte_size(from) == lang::byte_size(to) &&
      from != Scalar::boolean)
    return reinterpret(from, to, operand);
  static constexpr IntegerRule clamping{[](Scalar, Wide value, Wide low, Wide high) {
    return IntegerValue{std::clamp(value, low, high)};
  }};
  const Scalar bounds = conversion.saturates ? to : from;
  const Lane low = exact_lane(wrapped_bits(bounds, limits_of(bounds).low));
  const Lane high = exact_lane(wrapped_bits(bounds, limits_of(bounds).high));
  return apply_rule(clamping, to, {{from, operand}, {bounds, low}, {bounds, high}}, node).lane;
}

void add_conversions_of(const Conversion& conversion, FloatOperation& operation, Real value,
                        FloatSet& set) {
  const Format& format = format_of(conversion.to);
  const double rounded =
      round_to(format, value, conversion.rounding.value_or(Rounding::nearest_even));
  if (rounded == value) return set.add(rounded);
  operation.add_rounded(format, set, rounded);
  if (operation.rules().unsafe) {
    // A conversion back may undo the rounding.
    set.add(round_to(format, value, Rounding::toward_negative));
    set.add(round_to(format, value, Rounding::toward_positive));
    operation.provenance().note(Cause::math_option);
  }
  if (!conversion.rounding && operation.may_truncate(format)) {
    set.add(round_to(format, value, Rounding::toward_zero));
    operation.provenance().note(Cause::accuracy);
  }
}

Lane convert_to_float(const Conversion& conversion, const Lane& operand, Evaluation& evaluation) {
  FloatOperation operation(evaluation);
  FloatSet set;
  Real nominal = 0;
  if (lang::is_integer(conversion.from)) {
    operation.provenance().take(operand);
    const auto as_real = [&](std::uint64_t bits) {
      return lang::is_signed(conversion.from) ? static_cast<Real>(static_cast<std::int64_t>(bits))
                                              : static_cast<Real>(bits);
    };
    nominal = as_real(operand.bits);
    if (operand.is_certain()) {
      add_conversions_of(conversion, operation, nominal, set);
    } else {
      const Extent extent = extent_of(conversion.from, operand);
      add_conversions_of(conversion, operation, as_real(extent.low), set);
      add_conversions_of(conversion, operation, as_real(extent.high), set);
    }
  } else {
    const Format& from = format_of(conversion.from);
    nominal = decode(from, operand.bits);
    if (conversion.to > conversion.from) operation.passes_operands_on();
    const FloatSet values = operation.read(from, operand);
    for_each_box(pieces_of(from, values), [&](const Box& box) {
      for_each_corner(box, [&](double x, double, double) {
        add_conversions_of(conversion, operation, x, set);
      });
    });
  }
  const Format& to = format_of(conversion.to);
  return operation.result(
      to, round_to(to, nominal, conversion.rounding.value_or(Rounding::nearest_even)), set);
}

/// Past every integer type's limits, it is some number that is too.
Wide rounded_to_integer(double value, Rounding rounding) {
  value = std::clamp(value, -0x1p100, 0x1p100);
  switch (rounding) {
    case Rounding::nearest_even: return static_cast<Wide>(std::rint(value));
    case Rounding::toward_positive: return static_cast<Wide>(std::ceil(value));
    case Rounding::toward_negative: return static_cast<Wide>(std::floor(value));
    case Rounding::toward_zero: break;
  }
  return static_cast<Wide>(value);
}

IntegerResult convert_to_integer(const Conversion& conversion, const Lane& operand,
                                 Evaluation& evaluation) {
  const Format& format = format_of(conversion.from);
  const Scalar to = conversion.to;
  FloatOperation operation(evaluation);
  const FloatSet set = operation.read(format, operand);
  bool overflows = false;
  const auto converted = [&](double value) {
    if (std::isnan(value)) return Wide{0};
    const Wide whole =
        rounded_to_integer(value, conversion.rounding.value_or(Rounding::toward_zero));
    overflows |= !limits_of(to).contains(whole);
    return saturated(to, whole);
  };
  const Wide nominal = converted(decode(format, operand.bits));
  IntegerRange range{nominal, nominal};
  if (set.has_numbers()) range.add({converted(set.low), converted(set.high)});
  // Before OpenCL 3.1, a saturated NaN only "should" give 0.
  if (set.nan || (overflows && !conversion.saturates))
    return {
        .lane = operation.provenance().unspecified(wrapped_bits(to, nominal), Cause::open_result),
        .may_be_open = true};
  return {operation.integer_result(to, nominal, range)};
}

IntegerResult convert_lane(const Conversion& conversion, const Lane& operand,
                           Evaluation& evaluation) {
  if (conversion.from == conversion.to) return {operand};
  if (lang::is_float(conversion.to)) return {convert_to_float(conversion, operand, evaluation)};
  if (lang::is_float(conversion.from)) return convert_to_integer(conversion, operand, evaluation);
  return {convert_between_integers(conversion, operand, evaluation.node)};
}

/// vload_half and vstore_half keep subnormals even on a device whose half arithmetic does not.
Lane convert_stored_half(const Conversion& conversion, const Lane& operand,
                         Evaluation& evaluation) {
  const bool flushes = std::exchange(evaluation.rules.flush_half, false);
  const Lane result = carrying_estimates(conversion.to, operand, operand, evaluation,
                                         [&](const Lane& value, const Lane&, Evaluation& in) {
                                           return convert_to_float(conversion, value, in);
                                         });
  evaluation.rules.flush_half = flushes;
  return result;
}

}  // namespace

ValueFunction bind_convert(const lang::Builtin& builtin, const lang::Signature& signature) {
  const Conversion conversion{signature.parameters[0].scalar, signature.result.scalar,
                              builtin.rounding, builtin.saturates};
  return lanewise(signature, [conversion](const Lane* arguments, Evaluation& evaluation) {
    const Lane lane = convert_lane(conversion, arguments[0], evaluation).lane;
    return conversion.from == conversion.to
               ? flushable(conversion.to, lane, evaluation.rules, evaluation.node)
               : lane;
  });
}

ValueFunction bind_reinterpret(const lang::Signature& signature) {
  const Scalar from = signature.parameters[0].scalar;
  const Scalar to = signature.result.scalar;
  return
      [from, to](std::span<const Lane> arguments, std::span<Lane> results, Evaluation& evaluation) {
        if (arguments.size() != 3 && results.size() != 3 && !evaluation.rules.no_signed_zeros)
          return repack(from, arguments, to, results);
        std::array<Lane, 16> before;
        std::array<Lane, 16> after;
        before[3] = unspecified_lane(0, Cause::padding, evaluation.node);
        for (std::size_t i = 0; i < arguments.size(); ++i)
          before[i] = with_either_zero(from, arguments[i], evaluation.rules, evaluation.node);
        const auto padded = [](std::size_t lanes) { return lanes == 3 ? 4 : lanes; };
        repack(from, std::span(before).first(padded(arguments.size())), to,
               std::span(after).first(padded(results.size())));
        std::copy_n(after.begin(), results.size(), results.begin());
      };
}

}  // namespace values

Lane cast(lang::Scalar from, lang::Scalar to, const Lane& operand, Evaluation& evaluation) {
  if (to == lang::Scalar::boolean)
    return compare(lang::BinaryOp::not_equal, from, operand, exact_lane(0), evaluation);
  return values::carrying_estimates(
      to, operand, operand, evaluation, [&](const Lane& value, const Lane&, Evaluation& in) {
        const values::IntegerResult result = values::convert_lane({from, to}, value, in);
        if (result.may_be_open)
          in.conversion_overflow = std::max(
              in.conversion_overflow, value.is_certain() ? Hazard::certain : Hazard::possible);
        return result.lane;
      });
}

Lane half_to_float(const Lane& half, Evaluation& evaluation) {
  return values::convert_stored_half({lang::Scalar::f16, lang::Scalar::f32}, half, evaluation);
}

Lane to_half(lang::Scalar from, const Lane& operand, Rounding rounding, Evaluation& evaluation) {
  // The default rounding reaches here as nearest_even, and in the embedded profile may truncate.
  const std::optional<Rounding> stated =
      rounding == Rounding::nearest_even ? std::nullopt : std::optional(rounding);
  return values::convert_stored_half({from, lang::Scalar::f16, stated}, operand, evaluation);
}

}  // namespace cldelta::reference
