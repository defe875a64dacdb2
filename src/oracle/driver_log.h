#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "launch/outcome.h"

// Finding what matters in a build log, or in what a driver printed.
namespace cldelta::oracle {

/// Without the line ends, and without blank lines. They point into `log`.
std::vector<std::string_view> lines_of(std::string_view log);

/// The line of a build log that says what is wrong; empty if the log is.
std::string_view first_error(std::string_view log);

/// The failed assertion or fatal error in what a driver printed; empty if there is none.
std::string last_words(std::string_view diagnostics);

/// Which of the build log and stderr tells why a build failed.
const std::string& failure_log(const launch::Outcome& outcome);

}  // namespace cldelta::oracle
