#pragma once

#include <functional>

#include "process/limits.h"

namespace cldelta::frontend {

/// Whether Clang gets less stack or memory under this limit than it otherwise would.
bool leaves_clang_short(const std::optional<process::MemoryLimit>& limit);

/// Does the work on a thread with a stack that is large enough for Clang, which recurses once for
/// each operator of a chain, in large frames. Throws what the work throws.
void run_on_large_stack(const std::function<void()>& work);

}  // namespace cldelta::frontend
