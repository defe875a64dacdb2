#pragma once

#include <string_view>

#include "frontend/dialect.h"
#include "frontend/frontend.h"

// Clang itself, on the calling thread, which needs a large stack.
namespace cldelta::frontend {

Parsed run_parser(std::string_view source, const Dialect& dialect);
Preprocessed run_preprocessor(std::string_view source, const Dialect& dialect);

}  // namespace cldelta::frontend
