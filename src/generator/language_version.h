#pragma once

#include <string>
#include <vector>

#include "case/case.h"
#include "lang/target.h"

// Clang accepts much of today's OpenCL C under an older -cl-std. Other compilers need not.
namespace cldelta::generator {

/// The version of OpenCL C that the case is compiled as: its own -cl-std, else the target's.
unsigned language_version_of(const cases::Case& test, const lang::Target& target);

/// The extensions that the program must enable in that version, and does not before it needs them.
std::vector<std::string> missing_pragmas(const lang::Program& program, unsigned version);

/// Whether the program declares a pointer to private memory, and has no generic one. The printer
/// then leaves `private` out.
bool leaves_private_unsaid(const lang::Program& program);

/// The first construct that came with a later version, in words; empty if there is none.
std::string later_construct(const lang::Program& program, unsigned version);

}  // namespace cldelta::generator
