#pragma once

#include <optional>
#include <vector>

#include "reducer/examiner.h"
#include "reducer/slip.h"
#include "reducer/user_test.h"

namespace cldelta::reducer {

/// Thrown when a case that failed before passes: what was learnt from passing cases is then void.
struct ControlPassed {};

/// The condition of a real reduction: the case fails on the device, in a build of its own, and the
/// user's test accepts it.
class DeviceCondition final : public Condition {
 public:
  /// `user_test` may be null.
  DeviceCondition(Examiner& examiner, SlipGuard& guard, const Failure& failure, UserTest* user_test,
                  unsigned jobs);

  oracle::Examined examine(cases::Case test, const reference::Settings& settings) override {
    return examiner_.examine(std::move(test), settings);
  }
  double cost_of_failing() const override;
  bool fears_hangs() const override { return examiner_.fears_hangs(); }
  /// Now and then it also runs a case that is known to fail, as a control.
  std::vector<Answer> ask(std::span<const oracle::Examined* const> cases) override;

  /// Other faults of the device that were met: the smallest case of each.
  std::vector<Failure> others;

 private:
  void run_control();
  bool should_share(std::span<const oracle::Examined* const> cases);
  std::vector<Answer> ask_together(std::span<const oracle::Examined* const> cases);
  void note_other(const oracle::Examined& examined, const oracle::DeviceResult& result);

  Examiner& examiner_;
  SlipGuard& guard_;
  const Failure& failure_;
  UserTest* user_test_;
  unsigned jobs_;
  oracle::Examined last_failing_;
  std::optional<bool> shows_when_shared_;
  bool last_round_broke_a_build_ = false;
  bool last_round_passed_ = false;
  std::size_t passes_ = 0;
  std::size_t next_control_ = 2;  ///< After so many passes.
};

}  // namespace cldelta::reducer
