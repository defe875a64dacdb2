#pragma once

#include <string>

#include "lang/program.h"

namespace cldelta::lang {

struct PrintSettings {
  /// Put before each file-scope name, tag and enumerator, so that programs can share a build.
  std::string prefix;
};

/// Readable OpenCL C that parses to the same tree. Implicit conversions are not printed, so a tree
/// whose declarations were retyped prints as source that the front end types anew. Names that would
/// clash, or be captured, are changed; a kernel's name and its parameters' are kept.
std::string print(const Program& program, const PrintSettings& settings = {});

/// One expression or statement of the program, for a message.
std::string print(const Program& program, const Node& node);

/// A type as a cast spells it.
std::string print(const Program& program, const Type& type);

/// False if the program holds an Unsupported node.
bool is_printable(const Program& program);

}  // namespace cldelta::lang
