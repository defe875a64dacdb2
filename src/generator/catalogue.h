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

  /// The type that it is said to work on: its first parameter, or else its result.
  const Type& operand() const {
    return signature.parameters.empty() ? signature.result : signature.parameters.front();
  }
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
  // In each of these, the overloads of one operation stand together.
  std::vector<Overloads> atomic_objects;
  std::vector<Overloads> work_group_functions;
  std::vector<Overloads> sub_group_functions;  ///< With sub_group_barrier.
  std::vector<Overloads> image_reads;          ///< Those of one kind of image stand together.
  std::vector<Overloads> image_writes;         ///< Likewise.
  Overloads image_queries;
};

}  // namespace cldelta::generator
