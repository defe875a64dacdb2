#pragma once

#include <functional>

#include "frontend/frontend.h"

namespace cldelta::frontend {

/// Does work that runs Clang on the source, on a stack that is large enough. For foreign source a
/// child process does it first; if that crashes or hangs, this says so and does no more. Throws for
/// source past a limit of size or memory.
std::optional<std::string> run_guarded(std::string_view source, Origin origin,
                                       std::function<void()> work);

}  // namespace cldelta::frontend
