#pragma once

#include <vector>

#include "case/case.h"
#include "lang/target.h"

namespace cldelta::cases {

/// The cases of seeds/, which are built into the program, each named after its file without ".cl".
std::vector<Case> builtin_seeds(const lang::Target& target = {});

}  // namespace cldelta::cases
