#pragma once

#include <string>
#include <utility>

#include "reducer/editing/syntax.h"

namespace cldelta::reducer {

/// Gives a call of printf another format, and other arguments after that.
inline Edit with_format(const Node& call, std::string format, Nodes arguments) {
  arguments.insert(arguments.begin(), lang::with_form(lang::strip_implicit(call.child(0)),
                                                      lang::StringLiteral{std::move(format)}));
  return lang::replace(call, lang::with_children(call, std::move(arguments)));
}

}  // namespace cldelta::reducer
