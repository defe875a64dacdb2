#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "lang/program.h"

namespace cldelta::lang {

/// A name for each declaration and label, such that none hides or clashes with another, or with a
/// builtin that is called. Each keeps its own name where it can; kernels and their parameters do.
std::unordered_map<NodeId, std::string> printed_names(const Program& program,
                                                      std::string_view prefix);

}  // namespace cldelta::lang
