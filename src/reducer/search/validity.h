#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "oracle/examine.h"

namespace cldelta::reducer {

/// How far a case is from being valid, portable and certain. A candidate may be no further than the
/// case that it was made from.
class ValidityCheck {
 public:
  explicit ValidityCheck(const oracle::Examined& examined);

  /// What can be told without running it: errors, language extensions, dubious conversions.
  bool admits_text(const cases::Case& test) const;
  bool admits_run(const reference::Run& run) const;

 private:
  std::optional<cases::Rejection> rejection_;
  std::size_t unportable_ = 0;
  std::size_t missing_pragmas_ = 0;
  reference::Status status_{};
  std::optional<reference::FaultKind> fault_;
  std::vector<reference::FaultKind> overlooked_;
  bool doubts_values_ = false;
  bool doubts_validity_ = false;
  std::size_t doubts_of_source_ = 0;
  bool forks_ = false;
};

/// The step limit for a case made from one that had this run. Edits may lengthen a run, but one
/// that makes a loop endless should cost only milliseconds.
std::uint64_t steps_allowed_after(const reference::Run& run, std::uint64_t step_limit);

bool writes_a_buffer(const reference::Run& run);

}  // namespace cldelta::reducer
