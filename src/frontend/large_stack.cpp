#include "frontend/large_stack.h"

#include <pthread.h>

#include <exception>
#include <system_error>

namespace cldelta::frontend {

void run_on_large_stack(const std::function<void()>& work) {
  constexpr std::size_t stack_bytes = 512 << 20;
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
