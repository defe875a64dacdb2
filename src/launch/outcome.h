#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "launch/launch.h"

namespace cldelta::launch {

/// What a worker is doing.
enum class Phase : std::uint8_t {
  start,    ///< Loading the driver and making a context; no kernel is involved.
  build,    ///< clBuildProgram; for a launch, clCreateKernel.
  prepare,  ///< Making buffers and arguments.
  run,      ///< From the enqueue to the kernel's end.
  collect,  ///< Reading the results back and releasing the buffers.
};

enum class Status : std::uint8_t {
  ok,
  skipped,        ///< Not tried, because of an earlier failure.
  refused,        ///< CL_BUILD_PROGRAM_FAILURE: see `log`.
  api_error,      ///< Any other error, or a kernel's event with a negative status: see `error`.
  crashed,        ///< The worker died in the driver: see `crash`.
  timed_out,      ///< The worker was killed at the time limit.
  out_of_memory,  ///< The driver failed against the worker's memory cap.
  stray_write,    ///< The launch ran, and wrote outside the buffer of `argument`.
  /// Nothing to do with the driver: the connection dropped, or the worker was killed from outside,
  /// and did so again when retried. `log` says which.
  lost,
  /// Not launched, and nobody's fault: the device lacks the format of an image, its worker is too
  /// old for the request, or a tool is missing. `log` says which.
  unsupported,
};

struct Frame {
  std::string module;        ///< The file's name, without its folder; empty for generated code.
  std::string symbol;        ///< Demangled; empty unless the module exports it.
  std::uint64_t offset = 0;  ///< From the start of the module, so the same in every run.
  bool operator==(const Frame&) const = default;
};

struct Crash {
  int signal = 0;  ///< 0 if the driver called exit().
  int exit_status = 0;
  /// During the build, or in a compiler that the driver put off until the launch.
  bool in_compiler = false;
  std::vector<Frame> stack;  ///< From the faulting frame outwards; may be empty.
  bool operator==(const Crash&) const = default;
};

/// How much of a launch's printed text a worker keeps.
constexpr std::size_t most_printed_bytes = 4 << 20;

/// What became of one build or one launch.
struct Outcome {
  Status status = Status::skipped;
  Phase phase = Phase::start;  ///< Where it ended.
  std::int32_t error = 0;      ///< An OpenCL error code.
  std::string call;            ///< The function that returned it, or "kernel event".
  std::uint32_t argument = 0;  ///< The one at fault, for a stray write or clSetKernelArg.
  std::string log;             ///< The build log, or what the context's callback was told.
  std::string diagnostics;     ///< The end of what the driver wrote to stderr meanwhile.
  Crash crash;
  Results results;  ///< Of a launch that is `ok` or `stray_write`.
  /// CL_KERNEL_WORK_GROUP_SIZE and CL_KERNEL_LOCAL_MEM_SIZE, once the arguments are set; else 0.
  std::uint64_t kernel_work_group_size = 0;
  std::uint64_t kernel_local_memory = 0;
  double seconds = 0;
  double cpu_seconds = 0;  ///< Of the driver's threads and subprocesses.
  /// What the driver wrote to stdout from the enqueue on: the text of the kernel's printf. None if
  /// the kernel was not launched, or the worker is too old to tell.
  std::optional<std::string> printed;
  bool printed_is_cut = false;  ///< There was more than `most_printed_bytes`.
  /// What the device says of this kernel's sub-groups in a work-group of the launch's local size.
  /// Both are 0 without sub-groups, without a local size, or if the worker is too old to ask.
  std::uint64_t max_sub_group_size = 0;
  std::uint64_t sub_group_count = 0;
  std::optional<SubGroups> sub_groups;  ///< None unless those answers fit exactly one layout.
  /// The program of a chain of tools that failed, as it was called. Empty if the driver did.
  std::string tool;
  std::string tool_output;  ///< The file that the chain made, if the build asked for it.
  /// All that the driver and the tools have printed since the build began, if asked: see
  /// experiment.h.
  std::string transcript;

  bool ok() const { return status == Status::ok; }
  bool operator==(const Outcome&) const = default;
};

std::string_view name_of(Phase phase);

/// "CL_OUT_OF_RESOURCES"; "error -9999" for a code that the specification lacks.
std::string error_name(std::int32_t code);

/// One line for a user: "clEnqueueNDRangeKernel returned CL_OUT_OF_RESOURCES", "SIGSEGV in the
/// build".
std::string describe(const Outcome& outcome);

}  // namespace cldelta::launch
