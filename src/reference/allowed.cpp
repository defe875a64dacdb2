#include "reference/allowed.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "case/data.h"
#include "reference/values/float_set.h"
#include "reference/values/operations.h"

namespace cldelta::reference {

bool is_nan(lang::Scalar type, std::uint64_t bits) { return cases::is_nan(type, bits); }

std::uint64_t ulp_distance(lang::Scalar type, std::uint64_t a, std::uint64_t b) {
  const auto [low, high] = std::minmax({order_key(type, a), order_key(type, b)});
  const bool spans_both_zeros = (a ^ b) >> (bit_width(type) - 1) & 1;
  return high - low - spans_both_zeros;
}

cases::Allowed to_allowed(lang::Scalar type, const Lane& lane) {
  using Kind = cases::Allowed::Kind;
  if (lane.certainty == Certainty::unspecified) return {.kind = Kind::any, .nominal = lane.bits};
  const Extent extent = extent_of(type, lane);
  if (!extent.has_numbers) return {.kind = Kind::nan, .nominal = lane.bits};
  const bool is_one_value = extent.low == extent.high && !extent.may_be_nan;
  if (lane.is_certain() || is_one_value) return {.nominal = lane.bits};
  return {Kind::range, extent.may_be_nan, 0, lane.bits, extent.low, extent.high};
}

bool accepts(lang::Scalar type, const cases::Allowed& allowed, std::uint64_t bits) {
  switch (allowed.kind) {
    case cases::Allowed::Kind::any: return true;
    case cases::Allowed::Kind::nan: return is_nan(type, bits);
    case cases::Allowed::Kind::range:
      if (is_nan(type, bits)) return allowed.may_be_nan;
      return order_key(type, allowed.low) <= order_key(type, bits) &&
             order_key(type, bits) <= order_key(type, allowed.high);
    default:
      return bits == allowed.nominal || (is_nan(type, bits) && is_nan(type, allowed.nominal));
  }
}

std::optional<cases::Allowed> tolerated_range(lang::Scalar type, std::uint64_t nominal,
                                              const std::optional<Tolerance>& tolerance) {
  if (!tolerance || !is_float(type)) return std::nullopt;
  const values::Format& format = values::format_of(type);
  const double value = values::decode(format, nominal);
  if (!std::isfinite(value)) return std::nullopt;
  const values::Real radius = std::max<values::Real>(
      tolerance->absolute, values::Real{tolerance->relative} * std::fabs(value));
  // The greatest finite value that it allows above `from`.
  const auto above = [&](double from) {
    const std::uint64_t start = values::encode(format, std::fabs(from));
    const std::uint64_t last = format.infinity_bits - 1;
    const std::uint64_t steps = std::min(tolerance->ulp, 2 * last);
    const std::uint64_t bits = from >= 0       ? start + std::min(steps, last - start)
                               : steps < start ? format.sign_bit | (start - steps)
                                               : std::min(steps - start, last);
    const double end =
        std::max(values::decode(format, bits),
                 values::round_to(format, std::min<values::Real>(from + radius, format.greatest),
                                  Rounding::toward_negative));
    return end == 0 ? 0.0 : end;
  };
  return cases::Allowed{.kind = cases::Allowed::Kind::range,
                        .nominal = nominal,
                        .low = values::encode(format, -above(-value)),
                        .high = values::encode(format, above(value))};
}

std::optional<std::uint64_t> ulp_error(lang::Scalar type, std::uint64_t actual,
                                       std::uint64_t nominal) {
  if (is_nan(type, actual) != is_nan(type, nominal)) return std::nullopt;
  return is_nan(type, actual) ? 0 : ulp_distance(type, actual, nominal);
}

std::string describe(lang::Scalar type, const cases::Allowed& allowed) {
  const std::string nominal = cases::format_scalar(type, allowed.nominal);
  switch (allowed.kind) {
    case cases::Allowed::Kind::any: return "any value";
    case cases::Allowed::Kind::nan: return "nan";
    case cases::Allowed::Kind::unordered: return nominal + " (or another of its group, each once)";
    case cases::Allowed::Kind::range:
      return fmt::format("{} ({} to {}{})", nominal, cases::format_scalar(type, allowed.low),
                         cases::format_scalar(type, allowed.high),
                         allowed.may_be_nan ? ", or nan" : "");
    default: return nominal;
  }
}

}  // namespace cldelta::reference
