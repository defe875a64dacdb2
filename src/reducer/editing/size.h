#pragma once

#include <compare>
#include <cstdint>

#include "case/case.h"

namespace cldelta::reducer {

/// The order in which every accepted step goes down: by the first member that differs.
struct Size {
  std::uint64_t tokens = 0;
  std::uint64_t work_items = 0;
  std::uint64_t group_size = 0;
  /// Build options, dimensions, an offset, an out-of-order queue, uneven groups, and what is not
  /// plain about images and samplers.
  std::uint64_t settings = 0;
  std::uint64_t data_cells = 0;  ///< The scalars in all arguments.
  /// How far the kernel's types are from int, and its literals and array lengths from zero.
  std::uint64_t intricacy = 0;
  std::uint64_t data_intricacy = 0;  ///< The same for the values of the arguments.

  auto operator<=>(const Size&) const = default;
};

/// Of a case that has its source.
Size size_of(const cases::Case& test);

/// Of an integer.
std::uint64_t magnitude_of(lang::Scalar scalar, std::uint64_t bits);

/// How hard a value is to take in: it grows with the number of bits, then with those that are set.
std::uint64_t intricacy_of(lang::Scalar scalar, std::uint64_t bits);

/// Values less intricate than this one, the plainest first.
std::vector<std::uint64_t> plainer_values(lang::Scalar scalar, std::uint64_t bits);

}  // namespace cldelta::reducer
