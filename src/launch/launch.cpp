#include "launch/launch.h"

namespace cldelta::launch {

std::uint64_t work_items(const std::vector<std::uint64_t>& global) {
  std::uint64_t count = global.empty() ? 0 : 1;
  for (const std::uint64_t size : global)
    if (__builtin_mul_overflow(count, size, &count)) return UINT64_MAX;
  return count;
}

}  // namespace cldelta::launch
