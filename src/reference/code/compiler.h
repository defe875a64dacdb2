#pragma once

#include "lang/program.h"
#include "reference/code/code.h"

namespace cldelta::reference {

/// Compiles a kernel of a valid program, and all that it reaches. Throws a Refusal.
Code compile(const lang::Program& program, const lang::Layout& layout, const lang::Node& kernel,
             const CompileSettings& settings);

}  // namespace cldelta::reference
