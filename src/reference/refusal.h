#pragma once

#include <string>

#include "reference/reference.h"

namespace cldelta::reference {

/// Thrown inside the reference, and caught by run(), when it cannot finish a kernel.
struct Refusal {
  Status status;  ///< `unsupported` or `limit`.
  std::string reason;
};

}  // namespace cldelta::reference
