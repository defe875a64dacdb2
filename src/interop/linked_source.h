#pragma once

#include <string>
#include <vector>

#include "case/case.h"
#include "lang/target.h"

namespace cldelta::interop {

/// Every option that any unit has, but for macros, with the newest language among them.
std::string options_of_all(const std::vector<cases::Case>& units);

/// One program that does what these do once clLinkProgram has joined them with those options. Each
/// unit is a parsed case with its own source and options. Throws if no one source can stand for
/// them.
cases::Case linked_program(const std::vector<cases::Case>& units, const std::string& link_options,
                           const lang::Target& target);

}  // namespace cldelta::interop
