#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cldelta::finding {

struct FileLine {
  std::string file;
  std::uint32_t line = 0;

  auto operator<=>(const FileLine&) const = default;
};

/// A line of the user's source from which a part of the reduced case comes.
struct SurvivingLine {
  FileLine named;    ///< As a compiler would name it, after the user's own #line directives.
  FileLine written;  ///< Where its text was read.
  std::string text;
};

/// A change with which the original case passed on the device, and kept its right results. It is a
/// patch, or other build options.
struct Workaround {
  std::string description;
  std::string patch;    ///< A unified diff against the user's files.
  std::string options;  ///< All of them, if there is no patch.
};

/// How a finding relates to the source that it was reduced from.
struct UserSource {
  std::string kernel;  ///< Its name there; empty if that is not known.
  std::vector<SurvivingLine> lines;
  bool sought_workarounds = false;
  std::vector<Workaround> workarounds;
};

}  // namespace cldelta::finding
