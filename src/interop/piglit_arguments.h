#pragma once

#include <optional>
#include <vector>

#include "case/data.h"
#include "interop/readers.h"
#include "interop/words.h"

namespace cldelta::interop {

struct PiglitTolerance {
  double amount = 0;
  bool in_ulps = false;
};

/// One `arg_in` or `arg_out`, in the types that it names, which need not be the kernel's.
struct PiglitArgument {
  std::uint64_t index = 0;
  cases::Shape shape;
  /// A by-value NULL is a LocalBuffer, and `random` an uninitialized Buffer.
  launch::Argument contents;
  PiglitTolerance tolerance;
};

/// `bytes_left` is what the file's data may still take.
PiglitArgument read_piglit_argument(Words& words, std::uint64_t& bytes_left);

/// What an `arg_out` allows in the cells of the kernel's own type.
std::vector<cases::Allowed> piglit_expectation(const PiglitArgument& output,
                                               const cases::Shape& parameter, PiglitRules rules);

/// The distance from a finite float to the next one away from zero: piglit's unit of tolerance.
double piglit_ulp(lang::Scalar scalar, std::uint64_t bits);

}  // namespace cldelta::interop
