#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "launch/outcome.h"

// What stays of a failure when names, places, numbers and types are taken out. `names` are the
// program's own functions, which drivers print without quotes.
namespace cldelta::oracle {

/// The line of a build log that says what is wrong; empty if the log is.
std::string_view first_error(std::string_view log);
std::string log_signature(std::string_view log, const std::vector<std::string>& names = {});

/// The failed assertion or fatal error in what a driver printed; empty if there is none.
std::string last_words(std::string_view diagnostics);
/// Those words, or else the top frames that are the driver's own.
std::string crash_signature(const launch::Outcome& outcome,
                            const std::vector<std::string>& names = {});

}  // namespace cldelta::oracle
