#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "case/case.h"
#include "lang/target.h"

namespace cldelta::cases {

/// The extensions that the source enables by pragma, in whichever branch.
std::vector<std::string> enabled_extensions(std::string_view source);

/// The target with those, and with every optional feature of the language. Source that a target
/// rejects and this one accepts is not ill-formed: the target lacks something.
lang::Target with_every_feature(lang::Target target, const Case& test);

}  // namespace cldelta::cases
