#pragma once

#include <optional>
#include <string>
#include <vector>

#include "interop/attempts.h"

namespace cldelta::interop {

struct BestGuess {
  Attempt attempt;
  /// If it has a fault: the one or two flags that matter. None if no guess is to blame.
  std::vector<std::string> flags_to_set;
  /// If it has one group in some dimension: the fault that more groups had.
  std::optional<reference::Fault> fault_when_wider;
};

/// Looks for the guess that is valid, leaves no doubt and reaches the most statements. A guess that
/// is valid only because it avoids an operation, or has one work-item, is not taken: the result
/// then has the fault.
BestGuess search_guesses(const Gaps& gaps, Attempts& attempts);

}  // namespace cldelta::interop
