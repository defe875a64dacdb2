#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "reducer/editing/syntax.h"

namespace cldelta::reducer {

struct Qualifier {
  std::string_view name;
  bool Type::*flag;
};

inline constexpr Qualifier all_qualifiers[] = {
    {"volatile", &Type::is_volatile}, {"const", &Type::is_const}, {"restrict", &Type::is_restrict}};

/// An edit for each node whose text has the qualifier, that drops it there.
std::vector<Edit> without_qualifier(const Syntax& syntax, const Qualifier& qualifier);

/// The node without its attributes of that name.
NodePtr without_attribute(const Node& node, std::string_view name);

/// Whether OpenCL C asks for the pragma, since the program uses the extension that it enables.
bool is_required(const lang::Program& program, const lang::Pragma& pragma);

}  // namespace cldelta::reducer
