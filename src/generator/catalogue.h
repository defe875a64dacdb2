#pragma once

#include <map>
#include <utility>
#include <vector>

#include "generator/vocabulary.h"

namespace cldelta::generator {

/// Whether it is of the integer, math, common, geometric, relational or shuffle functions.
bool computes_on_numbers(const lang::Builtin& builtin);

struct Overload {
  const lang::Builtin* builtin = nullptr;
  lang::Signature signature;
};
using Overloads = std::vector<Overload>;

/// A target's builtins, sorted for drawing from. Conversions, which go by name, are left out.
struct Catalogue {
  explicit Catalogue(const lang::Target& target);

  /// Of the builtins that compute on numbers: the overloads of each.
  std::vector<Overloads> computations;
  /// Those of their overloads that take no pointer, by the result's lane type and width.
  std::map<std::pair<Scalar, unsigned>, Overloads> by_result;
  Overloads atomics;
  /// The overloads of each form of vload and vstore, whatever its width and rounding.
  std::vector<Overloads> vector_moves;
};

}  // namespace cldelta::generator
