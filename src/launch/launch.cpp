#include "launch/launch.h"

namespace cldelta::launch {

std::uint64_t work_items(const Launch& launch) {
  std::uint64_t count = launch.global.empty() ? 0 : 1;
  for (const std::uint64_t size : launch.global)
    if (__builtin_mul_overflow(count, size, &count)) return UINT64_MAX;
  return count;
}

}  // namespace cldelta::launch
