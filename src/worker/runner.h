#pragma once

#include <string>

namespace cldelta::worker {

/// The option with which the supervisor starts the worker's program again, as the driver's process.
constexpr const char* runner_option = "--load-driver";

/// The descriptors that the driver's process inherits. Its stdin is /dev/null, open for writing
/// too. So is its stdout, but for the time of a launch, when that is `printed_out`.
enum RunnerDescriptor : int { requests_in = 3, answers_out, crash_out, printed_out };

/// The life of the driver's process: enters the sandbox, then answers messages until they end.
[[noreturn]] void run_driver(const std::string& scratch);

}  // namespace cldelta::worker
