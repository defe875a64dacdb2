#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::interop {

struct PiglitEntry {
  std::string key;
  std::string value;  ///< With its continuation lines joined.
  std::uint32_t line = 0;
};

struct PiglitSection {
  std::uint32_t line = 0;
  std::vector<PiglitEntry> entries;

  /// The last with that key, or null.
  const PiglitEntry* find(std::string_view key) const;
};

/// A piglit file, divided but not yet understood.
struct PiglitDescription {
  PiglitSection config;
  std::vector<PiglitSection> tests;
  /// The file's own OpenCL C, on the lines where it stands; empty if it names another file.
  std::optional<std::string> source;
};

PiglitDescription read_piglit_description(std::string_view text, const std::string& path);

}  // namespace cldelta::interop
