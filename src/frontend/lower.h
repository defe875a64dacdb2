#pragma once

#include <vector>

#include "frontend/dialect.h"
#include "frontend/places.h"
#include "lang/program.h"

namespace cldelta::frontend {

/// The tree of a translation unit that has no errors. What it drops and a compiler may heed is
/// added to `unmodelled`. Throws if it is nested too deeply.
lang::Program lower(clang::ASTContext& context, const Dialect& dialect,
                    std::vector<PlacedPragma> pragmas, std::vector<std::string>& unmodelled);

}  // namespace cldelta::frontend
