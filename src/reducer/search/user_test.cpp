#include "reducer/search/user_test.h"

#include <fmt/core.h>

#include <stdexcept>

#include "case/write.h"
#include "process/run.h"

namespace cldelta::reducer {

UserTest::UserTest(const Settings& settings, std::chrono::milliseconds timeout)
    : settings_(settings), timeout_(timeout) {}

std::optional<UserTest> user_test_of(const Settings& settings, std::chrono::milliseconds timeout) {
  // The user's test may well build and run the case several times.
  constexpr int patience = 10;
  if (settings.test_command.empty()) return std::nullopt;
  return std::optional<UserTest>(std::in_place, settings, timeout * patience);
}

bool UserTest::accepts(const oracle::Examined& examined) {
  cases::Case test = examined.test;
  if (examined.run.status == reference::Status::ran) oracle::set_expect(test, examined.run);
  const std::string path = folder_.path() + "/candidate.cl";
  cases::save_case(test, path);

  const std::string& command = settings_.test_command;
  const std::string script =
      command.find("$1") == std::string::npos ? command + " \"$1\"" : command;
  const process::Completed done = process::run(
      {.arguments = {"/bin/sh", "-c", script, "cldelta", path}},
      {.timeout = timeout_, .cancellation = settings_.cancellation, .output_limit = 2000});
  complaint_ =
      done.ending == process::Completed::Ending::timed_out ? "it took too long" : done.errors;
  return done.succeeded();
}

void UserTest::require(const oracle::Examined& examined) {
  if (accepts(examined)) return;
  throw std::runtime_error(fmt::format(
      "{}: --test rejects the case as it is, so nothing could be kept\n"
      "  the command must exit with 0 for a case to keep, whose path it gets as \"$1\"{}{}",
      examined.test.name, complaint_.empty() ? "" : "\n  ",
      complaint_.substr(0, complaint_.find('\n'))));
}

}  // namespace cldelta::reducer
