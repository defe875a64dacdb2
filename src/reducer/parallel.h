#pragma once

#include <cstddef>
#include <functional>

namespace cldelta::reducer {

/// Calls `task` with each index below `count`, on up to `jobs` threads. Throws what a task threw,
/// once all have ended.
void run_in_parallel(std::size_t count, unsigned jobs,
                     const std::function<void(std::size_t)>& task);

}  // namespace cldelta::reducer
