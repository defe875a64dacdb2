#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "reducer/deadline.h"
#include "reducer/failure.h"
#include "reducer/search/interestingness_test.h"

namespace cldelta::reducer {

/// Puts cases to a failure's device, and tells whether they fail as it does.
class FailureTester {
 public:
  /// All three must outlive it.
  FailureTester(oracle::Oracle& oracle, const Failure& failure, const Deadline& deadline);

  /// For the failure's device.
  reference::Settings reference_settings() const;
  oracle::Examined examine(cases::Case test, const reference::Settings& settings) const;

  /// Runs the case in a build of its own, again and again until it fails or `repeats` is reached.
  /// Safe in any thread, as is the next.
  /// `device` may be the failure's own under other settings.
  Answer run_alone(const oracle::Examined& examined, const device::Device* device = nullptr);
  /// Runs them once, in one build.
  std::vector<Answer> run_together(std::span<const oracle::Examined* const> cases);

  /// Sets `repeats` for a failure that showed in `failures` of `runs`, so that one run in twenty
  /// that could show it does not.
  void allow_for_rate(unsigned failures, unsigned runs);

  /// The case with the witness's results as its [expect], where only that can make it a wrong
  /// result.
  cases::Case with_evidence(const oracle::Examined& examined);

  /// What becomes of a case with a loop that is not plainly counted.
  enum class OpenLoops : std::uint8_t {
    run,
    limit,
    refuse,  ///< Limiters hide the failure, so a case with them would tell nothing.
  };
  /// The first call may cost a build. Safe in any thread, as are the next two.
  OpenLoops open_loops();
  /// See InterestingnessTest.
  std::optional<oracle::Examined> made_safe(oracle::Examined examined,
                                            const reference::Settings& settings);
  /// Likewise, but a case that gets limiters is printed and parsed again.
  std::optional<oracle::Examined> made_safe_as_text(oracle::Examined examined,
                                                    const reference::Settings& settings);

  unsigned repeats = 1;
  bool uses_fresh_workers = false;
  std::atomic<std::uint64_t> builds = 0;
  std::atomic<std::uint64_t> kernels_compiled = 0;

 private:
  OpenLoops choose_for_open_loops();
  oracle::Attempt attempt() const;
  Answer judge_without_device(const oracle::Examined& examined);
  Answer judge(const oracle::Examined& examined, oracle::DeviceResult result);
  oracle::DeviceResult run_once(const oracle::Examined& examined, const device::Device& device);

  oracle::Oracle& oracle_;
  const Failure& failure_;
  const Deadline& deadline_;
  std::mutex choosing_;
  std::optional<OpenLoops> open_loops_;
  std::atomic<std::chrono::milliseconds> slowest_failure_{};  ///< Of the runs that showed it.
};

}  // namespace cldelta::reducer
