#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "launch/tools.h"

namespace cldelta::device {

/// Tools that build a kernel: alone, or as the producer of SPIR-V that a driver consumes.
struct Chain {
  /// With {source}, {output}, {temporary} and {options}. None for a driver that builds by itself.
  std::vector<launch::Words> tools;
  std::string family;    ///< The kind of compiler, whatever its version: "llvm-spirv".
  std::string version;   ///< As its first tool gives it.
  std::string consumer;  ///< The family of the driver that gets the output; empty if none does.
  /// Those of the device's extensions that the tools have only from OpenCL C 2.0 on.
  std::vector<std::string> later_extensions;
  /// Extensions that the tools define a macro for, although the device lacks them.
  std::vector<std::string> surplus_extensions;
  bool has_printf = true;

  bool empty() const { return tools.empty(); }
};

/// The commands as they are run. {options} as a whole word becomes a word for each option; within a
/// longer word it becomes their text.
std::vector<launch::Words> commands_of(const Chain& chain, std::string_view options);

/// Without its folder and version: "clang" for /usr/bin/clang-23.
std::string tool_name(std::string_view program);

/// Whether the chain starts with Clang's driver.
bool starts_with_clang(const Chain& chain);

/// The first placeholder of a word that `commands_of` does not know; empty if there is none.
std::string unknown_placeholder(const std::string& word);

}  // namespace cldelta::device
