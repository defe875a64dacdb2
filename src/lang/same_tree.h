#pragma once

#include <optional>
#include <string>

#include "lang/program.h"

namespace cldelta::lang {

/// Where two programs first differ, in words; empty if they are the same tree. Ids, names, lines,
/// spellings and implicit conversions do not count; what names bind to, and the types of all other
/// nodes, do.
std::optional<std::string> tree_difference(const Program& a, const Program& b);

inline bool same_tree(const Program& a, const Program& b) { return !tree_difference(a, b); }

}  // namespace cldelta::lang
