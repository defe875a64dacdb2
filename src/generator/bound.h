#pragma once

#include <cstdint>

#include "generator/vocabulary.h"

namespace cldelta::generator {

/// How well behaved a number is. Each grade includes those before it.
enum class Grade : std::uint8_t {
  whole,    ///< An integer, or a float that holds one exactly.
  finite,   ///< A float of moderate size that every device computes alike.
  exact,    ///< The same, but it may be huge, infinite or NaN.
  inexact,  ///< Devices may differ, so it may be stored but must decide nothing.
};

/// What is known of a value in every lane, or what is asked of one. Grown code is free of overflow
/// through these, with no guard that would tell a compiler so.
struct Bound {
  unsigned bits = 64;    ///< A whole value is at least -2^bits and below 2^bits.
  bool natural = false;  ///< A whole value is not negative.
  Grade grade = Grade::whole;
};

inline constexpr Bound finite_bound{.grade = Grade::finite};
inline constexpr Bound exact_bound{.grade = Grade::exact};
inline constexpr Bound inexact_bound{.grade = Grade::inexact};

/// The most bits that a whole float may have.
constexpr unsigned whole_float_bits(Scalar scalar) { return scalar == Scalar::f16 ? 11 : 24; }

/// Any value of an integer type; a finite one of a float type.
Bound usual_bound(Scalar scalar);

bool meets(const Bound& known, const Bound& needed);

/// What is known of a value once it is converted to a type of its own kind, integer or float.
Bound converted(const Bound& known, Scalar scalar);

/// What a need comes to for values of one type.
Bound tightened(Bound needed, Scalar scalar);

/// What holds for a value that is one or the other.
Bound either(const Bound& first, const Bound& second);

/// The tightest bound of one value, given by its canonical bits.
Bound bound_of(Scalar scalar, std::uint64_t bits);

/// A number with its low `count` bits set.
constexpr std::uint64_t low_bits(unsigned count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

}  // namespace cldelta::generator
