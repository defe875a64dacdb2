#pragma once

#include <cstdint>

namespace cldelta::lang {

/// The value of an IEEE 754 binary16, exactly.
double half_value(std::uint64_t bits);

/// The nearest binary16, ties to even.
std::uint16_t half_bits(double value);

}  // namespace cldelta::lang
