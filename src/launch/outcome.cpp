#include "launch/outcome.h"

#include <fmt/core.h>

#include <cstring>

namespace cldelta::launch {
namespace {

// clang-format off
/// From -1 down.
constexpr std::string_view runtime_errors[] = {
    "DEVICE_NOT_FOUND", "DEVICE_NOT_AVAILABLE", "COMPILER_NOT_AVAILABLE",
    "MEM_OBJECT_ALLOCATION_FAILURE", "OUT_OF_RESOURCES", "OUT_OF_HOST_MEMORY",
    "PROFILING_INFO_NOT_AVAILABLE", "MEM_COPY_OVERLAP", "IMAGE_FORMAT_MISMATCH",
    "IMAGE_FORMAT_NOT_SUPPORTED", "BUILD_PROGRAM_FAILURE", "MAP_FAILURE",
    "MISALIGNED_SUB_BUFFER_OFFSET", "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
    "COMPILE_PROGRAM_FAILURE", "LINKER_NOT_AVAILABLE", "LINK_PROGRAM_FAILURE",
    "DEVICE_PARTITION_FAILED", "KERNEL_ARG_INFO_NOT_AVAILABLE"};
/// From -30 down.
constexpr std::string_view usage_errors[] = {
    "INVALID_VALUE", "INVALID_DEVICE_TYPE", "INVALID_PLATFORM", "INVALID_DEVICE", "INVALID_CONTEXT",
    "INVALID_QUEUE_PROPERTIES", "INVALID_COMMAND_QUEUE", "INVALID_HOST_PTR", "INVALID_MEM_OBJECT",
    "INVALID_IMAGE_FORMAT_DESCRIPTOR", "INVALID_IMAGE_SIZE", "INVALID_SAMPLER", "INVALID_BINARY",
    "INVALID_BUILD_OPTIONS", "INVALID_PROGRAM", "INVALID_PROGRAM_EXECUTABLE", "INVALID_KERNEL_NAME",
    "INVALID_KERNEL_DEFINITION", "INVALID_KERNEL", "INVALID_ARG_INDEX", "INVALID_ARG_VALUE",
    "INVALID_ARG_SIZE", "INVALID_KERNEL_ARGS", "INVALID_WORK_DIMENSION", "INVALID_WORK_GROUP_SIZE",
    "INVALID_WORK_ITEM_SIZE", "INVALID_GLOBAL_OFFSET", "INVALID_EVENT_WAIT_LIST", "INVALID_EVENT",
    "INVALID_OPERATION", "INVALID_GL_OBJECT", "INVALID_BUFFER_SIZE", "INVALID_MIP_LEVEL",
    "INVALID_GLOBAL_WORK_SIZE", "INVALID_PROPERTY", "INVALID_IMAGE_DESCRIPTOR",
    "INVALID_COMPILER_OPTIONS", "INVALID_LINKER_OPTIONS", "INVALID_DEVICE_PARTITION_COUNT",
    "INVALID_PIPE_SIZE", "INVALID_DEVICE_QUEUE", "INVALID_SPEC_ID", "MAX_SIZE_RESTRICTION_EXCEEDED"};
// clang-format on

std::string_view during(Phase phase) {
  constexpr std::string_view phrases[] = {"while the driver started", "in the build",
                                          "while the kernel was set up", "in the launch",
                                          "while the results were read"};
  return phrases[static_cast<unsigned>(phase)];
}

std::string describe_crash(const Outcome& outcome) {
  const Crash& crash = outcome.crash;
  const char* const signal = sigabbrev_np(crash.signal);
  if (!outcome.tool.empty())
    return fmt::format("{} crashed{}", outcome.tool,
                       signal ? fmt::format(" with SIG{}", signal) : "");
  return fmt::format(
      "{} {}{}", signal ? fmt::format("SIG{}", signal) : fmt::format("exit({})", crash.exit_status),
      crash.in_compiler && outcome.phase != Phase::build ? "in the compiler, " : "",
      during(outcome.phase));
}

}  // namespace

std::string_view name_of(Phase phase) {
  constexpr std::string_view names[] = {"start", "build", "prepare", "run", "collect"};
  return names[static_cast<unsigned>(phase)];
}

std::string error_name(std::int32_t code) {
  const auto depth = static_cast<std::uint64_t>(-std::int64_t{code});
  if (code == 0) return "CL_SUCCESS";
  if (depth - 1 < std::size(runtime_errors)) return fmt::format("CL_{}", runtime_errors[depth - 1]);
  if (depth - 30 < std::size(usage_errors)) return fmt::format("CL_{}", usage_errors[depth - 30]);
  return code == -1001 ? "CL_PLATFORM_NOT_FOUND_KHR" : fmt::format("error {}", code);
}

std::string describe(const Outcome& outcome) {
  switch (outcome.status) {
    case Status::ok: return "succeeded";
    case Status::skipped: return "not tried";
    case Status::refused: return (outcome.tool.empty() ? "the build" : outcome.tool) + " failed";
    case Status::api_error:
      return fmt::format("{} returned {}", outcome.call, error_name(outcome.error));
    case Status::crashed: return describe_crash(outcome);
    case Status::timed_out:
      return fmt::format("no answer after {:.1f} s {}", outcome.seconds,
                         outcome.tool.empty() ? during(outcome.phase) : "from " + outcome.tool);
    case Status::out_of_memory:
      return fmt::format("out of memory {}{}{}", during(outcome.phase),
                         outcome.log.empty() ? "" : "; ", outcome.log);
    case Status::stray_write:
      return fmt::format("wrote past the end of the buffer of argument {}", outcome.argument);
    case Status::lost:
    case Status::unsupported: return outcome.log;
  }
  return {};
}

}  // namespace cldelta::launch
