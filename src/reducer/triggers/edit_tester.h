#pragma once

#include <optional>
#include <span>
#include <vector>

#include "reducer/editing/subject.h"
#include "reducer/search/failure_tester.h"
#include "reducer/search/validity.h"

namespace cldelta::reducer {

/// What became of a failure in an edited case.
struct EditResult {
  enum class Outcome : std::uint8_t {
    unfit,  ///< The case is not valid, has nothing left to get wrong, or failed in another way.
    fails,
    cured,
  };
  Outcome outcome = Outcome::unfit;
  std::optional<oracle::Examined> examined;
  oracle::DeviceResult result;

  bool is_cured() const { return outcome == Outcome::cured; }
  bool fails() const { return outcome == Outcome::fails; }
};

/// Tries edits of one failing case on its device.
class EditTester {
 public:
  /// The failure must have a device. All three must outlive it.
  EditTester(oracle::Oracle& oracle, const Failure& failure, const Deadline& deadline);

  /// For one thread, as it hands out ids.
  const Subject& subject() const { return subject_; }
  FailureTester& tester() { return tester_; }

  /// Safe in any thread.
  EditResult try_edit(const std::optional<cases::Case>& edited);

 private:
  const Failure& failure_;
  FailureTester tester_;
  const ValidityCheck validity_;
  cases::Case test_;
  const Subject subject_;
};

}  // namespace cldelta::reducer
