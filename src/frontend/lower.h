#pragma once

#include <vector>

#include "frontend/dialect.h"
#include "frontend/places.h"
#include "lang/program.h"

namespace cldelta::frontend {

/// The tree of a translation unit that has no errors. Throws if it is nested too deeply.
lang::Program lower(clang::ASTContext& context, const Dialect& dialect,
                    std::vector<PlacedPragma> pragmas);

}  // namespace cldelta::frontend
