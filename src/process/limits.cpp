#include "process/limits.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>

namespace cldelta::process {

std::optional<MemoryLimit> memory_limit() {
  rlimit addresses{}, data{};
  getrlimit(RLIMIT_AS, &addresses);
  getrlimit(RLIMIT_DATA, &data);
  const rlim_t lower = std::min(addresses.rlim_cur, data.rlim_cur);
  if (lower == RLIM_INFINITY) return std::nullopt;
  const std::string command = lower == addresses.rlim_cur ? "ulimit -v " : "ulimit -d ";
  return MemoryLimit{lower, command + std::to_string(lower >> 10)};
}

bool can_allocate(std::uint64_t bytes) {
  void* const block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (block != MAP_FAILED) munmap(block, bytes);
  return block != MAP_FAILED;
}

void use_ordinary_stacks() {
  constexpr rlim_t largest = 256 << 20;
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  const rlim_t wanted = stack.rlim_cur == RLIM_INFINITY
                            ? usual_stack_bytes
                            : std::clamp<rlim_t>(stack.rlim_cur, usual_stack_bytes, largest);
  stack.rlim_cur = std::min(wanted, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
  // The C library read the limit when this program started.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, wanted);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

std::uint64_t stack_limit() {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  return stack.rlim_cur;
}

}  // namespace cldelta::process
