#pragma once

#include <functional>

namespace cldelta::frontend {

/// Does the work on a thread with a stack that is large enough for Clang, which recurses once for
/// each operator of a chain, in large frames. Throws what the work throws.
void run_on_large_stack(const std::function<void()>& work);

}  // namespace cldelta::frontend
