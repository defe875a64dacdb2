#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/target.h"
#include "launch/launch.h"

// The tables [recorded] and [returned] of a captured case. They are true only of the file as it was
// written, so they are no part of a Case, which may be edited.
namespace cldelta::cases {

/// The device on which a program ran a case, and what it got back.
struct Recording {
  std::uint64_t launch = 0;  ///< Its number in the program; 0 for a case that only builds.
  std::string platform;
  std::string device;
  std::string driver_version;
  lang::Target target;
  /// Macros that the source tests and that the driver was seen not to define.
  std::vector<std::string> undefined_macros;
  std::optional<launch::SubGroups> sub_groups;
  /// The final contents of the buffers that changed, by name. None if they were not read.
  std::optional<std::map<std::string, launch::Bytes>> returned;
  /// The buffers that the program made with CL_MEM_READ_ONLY, and with CL_MEM_WRITE_ONLY.
  std::vector<std::string> read_only;
  std::vector<std::string> write_only;
  /// Why something other than the kernel may have changed the buffers; empty if nothing can have.
  std::string doubt;
  /// The case was edited since, so `returned` is left out.
  bool is_outdated = false;
};

bool is_recording_table(std::string_view key);

/// Adds it to a case file that `save_case` wrote, in place of any that is there.
void save_recording(const Recording& recording, const std::string& path);

/// From the text of the case file at `path`. Throws if the tables are malformed.
std::optional<Recording> read_recording(std::string_view text, const std::string& path);

}  // namespace cldelta::cases
