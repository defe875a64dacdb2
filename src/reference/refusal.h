#pragma once

#include <string>
#include <string_view>

#include "reference/reference.h"

namespace cldelta::reference {

/// Thrown inside the reference, and caught by run(), when it cannot finish a kernel.
struct Refusal {
  Status status;  ///< `unsupported` or `limit`.
  std::string reason;
};

/// Thrown in place of the limit of steps, by a run whose Job::groups says that a sample will then
/// do.
struct PastBudget {};

/// Throws the Refusal for something that the reference does not run.
[[noreturn]] void refuse(const lang::Node& node, std::string_view what);

}  // namespace cldelta::reference
