#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// How a worker is told to look inside its driver's compiler. One of the first release ignores it.
namespace cldelta::launch {

/// If this is in the driver's environment, each Outcome has a `transcript`.
constexpr const char* transcript_variable = "CLDELTA_TRANSCRIPT";

/// For the LLVM that the driver has loaded as a shared library. It lasts for the worker's life.
struct LlvmControl {
  std::vector<std::string> options;
  /// A pass to skip, for an LLVM without -opt-disable. Before version 16, only its run with this
  /// number is skipped, and only if the old pass manager runs it.
  std::string skipped_pass;
  std::uint32_t skipped_run = 0;

  bool operator==(const LlvmControl&) const = default;
};

/// A transcript ends here. With the IR after each pass, a reduced kernel's has a few mebibytes.
constexpr std::size_t most_transcript_bytes = 64 << 20;

/// Without the lines in which LLVM and Mesa say which passes they run or skip.
std::string without_pass_log(std::string_view text);

}  // namespace cldelta::launch
