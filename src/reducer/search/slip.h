#pragma once

#include <optional>
#include <span>
#include <vector>

#include "reducer/search/failure_tester.h"
#include "reducer/trigger.h"

namespace cldelta::reducer {

/// Wrong results have no signature, so a reduction can slip from one bug to another unnoticed. This
/// tells afterwards: what cures the last case leaves an early one just as wrong as it was.
class SlipGuard {
 public:
  /// Both must outlive it. Its builds count as the tester's, and it takes as much care.
  SlipGuard(oracle::Oracle& oracle, FailureTester& tester, const Deadline& deadline);

  /// The place in a reduction's history of a case that fails for another reason than its last.
  std::optional<std::size_t> find_slip(std::span<const Failure> history, unsigned jobs);

  /// Whether a failure is of the bug that the reduction slipped to. False until a slip is found.
  bool is_other_bug(const Failure& failure);

 private:
  /// Calls `work` with an EditTester for the failure.
  template <class Work>
  auto with_edit_tester(const Failure& failure, Work work);

  oracle::Oracle& oracle_;
  FailureTester& tester_;
  const Deadline& deadline_;
  std::vector<Trigger>
      other_bugs_cures_;  ///< They cure the other bug, and not the one that is wanted.
};

}  // namespace cldelta::reducer
