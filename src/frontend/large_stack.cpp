#include "frontend/large_stack.h"

#include <pthread.h>

#include <exception>
#include <system_error>

namespace cldelta::frontend {

namespace {

constexpr std::uint64_t full_stack_bytes = 512 << 20;
/// A stack takes no more than this part of what the process may map.
constexpr std::uint64_t limit_per_stack = 8;

}  // namespace

bool leaves_clang_short(const std::optional<process::MemoryLimit>& limit) {
  return limit && limit->bytes < limit_per_stack * full_stack_bytes;
}

void run_on_large_stack(const std::function<void()>& work) {
  const std::optional<process::MemoryLimit> limit = process::memory_limit();
  const std::size_t stack_bytes =
      leaves_clang_short(limit) ? limit->bytes / limit_per_stack : full_stack_bytes;
  struct Job {
    const std::function<void()>& work;
    std::exception_ptr failure;
  } job{work};
  const auto body = [](void* argument) -> void* {
    Job& started = *static_cast<Job*>(argument);
    try {
      started.work();
    } catch (...) {
      started.failure = std::current_exception();
    }
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread;
  const int error = pthread_create(&thread, &attributes, body, &job);
  pthread_attr_destroy(&attributes);
  if (error) throw std::system_error(error, std::generic_category(), "cannot start the parser");
  pthread_join(thread, nullptr);
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace cldelta::frontend
