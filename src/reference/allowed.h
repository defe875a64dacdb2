#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "case/case.h"
#include "reference/reference.h"
#include "reference/values/lane.h"

namespace cldelta::reference {

/// A key that orders the canonical bits of one type as their values are ordered, with -0 just below
/// +0. Neighbouring values have neighbouring keys.
constexpr std::uint64_t order_key(lang::Scalar type, std::uint64_t bits) {
  if (!is_float(type)) return is_signed(type) ? bits ^ (std::uint64_t{1} << 63) : bits;
  const std::uint64_t sign = std::uint64_t{1} << (bit_width(type) - 1);
  return bits & sign ? canonical(type, ~bits) : bits | sign;
}

bool is_nan(lang::Scalar type, std::uint64_t bits);

/// How many representable values apart two floats are.
std::uint64_t ulp_distance(lang::Scalar type, std::uint64_t a, std::uint64_t b);

/// What a lane allows, as far as an [expect] entry can say it. The lane is no ticket.
cases::Allowed to_allowed(lang::Scalar type, const Lane& lane);

/// An `unordered` entry, taken alone, accepts only its nominal value.
bool accepts(lang::Scalar type, const cases::Allowed& allowed, std::uint64_t bits);

/// What a tolerance allows around a value: a range for a finite float, and else nothing more.
std::optional<cases::Allowed> tolerated_range(lang::Scalar type, std::uint64_t nominal,
                                              const std::optional<Tolerance>& tolerance);

/// How many ULP a float lies from the nominal one; nothing if only one of them is NaN.
std::optional<std::uint64_t> ulp_error(lang::Scalar type, std::uint64_t actual,
                                       std::uint64_t nominal);

/// "3", "1.5 (1.4999999 to 1.5000001)", "any value".
std::string describe(lang::Scalar type, const cases::Allowed& allowed);

}  // namespace cldelta::reference
