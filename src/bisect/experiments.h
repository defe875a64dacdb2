#pragma once

#include <optional>
#include <string>
#include <vector>

#include "family/family.h"
#include "reducer/search/failure_tester.h"

namespace cldelta::bisect {

/// What one run does differently.
struct Change {
  std::vector<std::string> settings;     ///< NAME=VALUE, or build options.
  std::vector<std::string> clang_words;  ///< For the first tool of a chain.
  launch::LlvmControl llvm;
  bool wants_transcript = false;
  /// It differs from other such changes only in LLVM's limit, so one worker may serve them all.
  bool shares_worker = false;
};

struct Trial {
  enum class Outcome : std::uint8_t { fails, passes, other };
  Outcome outcome = Outcome::other;
  std::string transcript;

  bool fails() const { return outcome == Outcome::fails; }
  bool passes() const { return outcome == Outcome::passes; }
};

/// The family of the driver that a device's kernels reach, also by way of tools.
const family::Family& driver_family_of(const device::Device& device);

/// Runs one failing case on its device under other settings. Members throw reducer::OutOfTime.
class Experiments {
 public:
  /// All three must outlive it.
  Experiments(oracle::Oracle& oracle, const reducer::Failure& failure,
              const reducer::Deadline& deadline, bool needs_fresh_worker);

  Experiments(const Experiments&) = delete;
  Experiments& operator=(const Experiments&) = delete;
  ~Experiments();

  const reducer::Failure& failure() const { return failure_; }
  const device::Device& device() const { return *failure_.device; }

  /// False for a GPU that must not get the case again: it hung, or has a loop that could.
  bool may_run() const { return safe_.has_value(); }
  Trial run(const Change& change);
  /// For a run that prints much, and so is slow. Its result does not matter.
  std::string transcript_of(Change change);
  /// Whether a trivial kernel runs with the change.
  bool control_passes(const Change& change);

 private:
  device::Device changed(const Change& change) const;

  oracle::Oracle& oracle_;
  const reducer::Failure& failure_;
  const reducer::Deadline& deadline_;
  const bool needs_fresh_worker_;
  reducer::FailureTester tester_;
  std::optional<oracle::Examined> safe_;
};

}  // namespace cldelta::bisect
