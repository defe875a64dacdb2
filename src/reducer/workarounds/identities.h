#pragma once

#include <string>
#include <vector>

#include "lang/builtins.h"
#include "lang/node.h"
#include "lang/target.h"

namespace cldelta::reducer {

/// Another way to compute a builtin for scalars.
struct Identity {
  std::string description;  ///< Follows "compute `NAME` ".
  std::string body;         ///< The statements of a function whose parameters are a, b and c.
};

/// Those that hold for every value of the call's scalar types, by the builtin's definition.
std::vector<Identity> identities_for(const lang::Builtin& builtin, const lang::Node& call,
                                     const lang::Target& target);

}  // namespace cldelta::reducer
