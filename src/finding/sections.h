#pragma once

#include <string>

#include "lang/builtins.h"
#include "lang/node.h"

// The sections of the OpenCL C specification, and of C99 where it builds on that, by their titles.
namespace cldelta::finding {

/// The one that says what the node does; empty if no one section does.
std::string section_on(const lang::Node& node);

/// The one that sets the result of a call. `is_exact` is whether only one result is allowed.
std::string section_on(const lang::Builtin& builtin, bool is_exact = false);

}  // namespace cldelta::finding
