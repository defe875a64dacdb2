#pragma once

#include <optional>
#include <vector>

#include "reducer/examiner.h"
#include "reducer/user_test.h"

namespace cldelta::reducer {

/// The condition of a real reduction: the case fails on the device, in a build of its own, and the
/// user's test accepts it.
class DeviceCondition final : public Condition {
 public:
  /// `user_test` may be null.
  DeviceCondition(Examiner& examiner, const Failure& failure, UserTest* user_test, unsigned jobs);

  oracle::Examined examine(cases::Case test, const reference::Settings& settings) override {
    return examiner_.examine(std::move(test), settings);
  }
  std::vector<Answer> ask(std::span<const oracle::Examined* const> cases) override;

  /// Other faults of the device that were met: the smallest case of each.
  std::vector<Failure> others;

 private:
  bool should_share(std::span<const oracle::Examined* const> cases);
  std::vector<Answer> ask_together(std::span<const oracle::Examined* const> cases);
  void note_other(const oracle::Examined& examined, const oracle::DeviceResult& result);

  Examiner& examiner_;
  const Failure& failure_;
  UserTest* user_test_;
  unsigned jobs_;
  std::optional<oracle::Examined> last_failing_;
  std::optional<bool> shows_when_shared_;
  bool last_round_broke_a_build_ = false;
};

}  // namespace cldelta::reducer
