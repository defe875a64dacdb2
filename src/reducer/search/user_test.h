#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "oracle/examine.h"
#include "process/scratch.h"
#include "reducer/reducer.h"

namespace cldelta::reducer {

/// The command of --test.
class UserTest {
 public:
  UserTest(const Settings& settings, std::chrono::milliseconds timeout);

  /// Whether the command succeeds on the case, which it gets as a file with the right answer as its
  /// [expect]. For one thread.
  bool accepts(const oracle::Examined& examined);

  /// Throws, with what the command said, unless it accepts the case.
  void require(const oracle::Examined& examined);

 private:
  const Settings& settings_;
  std::chrono::milliseconds timeout_;
  process::ScratchFolder folder_;
  std::string complaint_;
};

/// Nothing if the settings have no command. `timeout` is that of one build or launch.
std::optional<UserTest> user_test_of(const Settings& settings, std::chrono::milliseconds timeout);

}  // namespace cldelta::reducer
