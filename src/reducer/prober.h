#pragma once

#include <optional>
#include <span>
#include <vector>

#include "reducer/examiner.h"
#include "reducer/standard.h"
#include "reducer/subject.h"

namespace cldelta::reducer {

/// What became of a failure in an edited case.
struct Probe {
  enum class Outcome : std::uint8_t {
    unfit,  ///< The case is not valid, has nothing left to get wrong, or failed in another way.
    fails,
    passes,
  };
  Outcome outcome = Outcome::unfit;
  std::optional<oracle::Examined> examined;
  oracle::DeviceResult result;

  bool passes() const { return outcome == Outcome::passes; }
  bool fails() const { return outcome == Outcome::fails; }
};

/// Tries edits of one failing case on its device.
class Prober {
 public:
  /// The failure must have a device. All three must outlive it.
  Prober(oracle::Oracle& oracle, const Failure& failure, const Deadline& deadline);

  /// For one thread, as it hands out ids.
  const Subject& subject() const { return subject_; }
  Examiner& examiner() { return examiner_; }

  /// Safe in any thread.
  Probe probe(const std::optional<cases::Case>& edited);

 private:
  const Failure& failure_;
  Examiner examiner_;
  const Standard standard_;
  cases::Case test_;
  const Subject subject_;
};

}  // namespace cldelta::reducer
