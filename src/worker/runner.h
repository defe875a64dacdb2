#pragma once

#include <string>

namespace cldelta::worker {

/// The option with which the supervisor starts the worker's program again, as the driver's process.
constexpr const char* runner_option = "--load-driver";

/// The descriptors that the driver's process inherits. Its stdout, where kernels print, is
/// /dev/null.
enum RunnerDescriptor : int { requests_in = 3, answers_out, crash_out };

/// The life of the driver's process: enters the sandbox, then answers messages until they end.
[[noreturn]] void run_driver(const std::string& scratch);

}  // namespace cldelta::worker
