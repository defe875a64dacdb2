#pragma once

#include <optional>
#include <vector>

#include "reducer/search/failure_tester.h"
#include "reducer/search/slip.h"
#include "reducer/search/user_test.h"

namespace cldelta::reducer {

/// Thrown when a case that failed before no longer does: what was learnt from uninteresting cases
/// is then void.
struct ControlLostFailure {};

/// The interestingness test of a real reduction: the case fails on the device, in a build of its
/// own, and the user's test accepts it.
class DeviceTest final : public InterestingnessTest {
 public:
  /// `user_test` may be null.
  DeviceTest(FailureTester& tester, SlipGuard& guard, const Failure& failure, UserTest* user_test,
             unsigned jobs);

  oracle::Examined examine(cases::Case test, const reference::Settings& settings) override {
    return tester_.examine(std::move(test), settings);
  }
  double cost_of_failing() const override;
  std::optional<oracle::Examined> made_safe(oracle::Examined examined,
                                            const reference::Settings& settings) override {
    return tester_.made_safe(std::move(examined), settings);
  }
  /// Now and then it also runs a case that is known to fail, as a control.
  std::vector<Answer> ask(std::span<const oracle::Examined* const> cases) override;

  /// Other faults of the device that were met: the smallest case of each.
  std::vector<Failure> others;

 private:
  void run_control();
  bool should_share(std::span<const oracle::Examined* const> cases);
  std::vector<Answer> ask_together(std::span<const oracle::Examined* const> cases);
  void note_other(const oracle::Examined& examined, const oracle::DeviceResult& result);

  FailureTester& tester_;
  SlipGuard& guard_;
  const Failure& failure_;
  UserTest* user_test_;
  unsigned jobs_;
  oracle::Examined last_failing_;
  std::optional<bool> shows_when_shared_;
  bool last_round_broke_a_build_ = false;
  bool last_round_lost_it_ = false;
  std::size_t losses_ = 0;
  std::size_t next_control_ = 2;  ///< After so many losses of the failure.
};

}  // namespace cldelta::reducer
