#include "process/interruptible.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

#include "process/cancellation.h"

namespace cldelta::process {
namespace {

/// Static objects must not be destroyed under a thread that still uses them.
void skip_static_destructors() {
  on_exit(
      [](int status, void*) {
        std::fflush(nullptr);
        _exit(status);
      },
      nullptr);
}

}  // namespace

void run_interruptibly(std::function<void()> work, std::chrono::milliseconds patience) {
  const Cancellation* const interrupt = caught_interrupt();
  if (!interrupt || interrupt->is_cancelled()) return work();

  constexpr std::chrono::milliseconds between_looks(20);
  std::packaged_task<void()> task(std::move(work));
  std::future<void> done = task.get_future();
  std::thread(std::move(task)).detach();
  while (done.wait_for(between_looks) != std::future_status::ready && !interrupt->is_cancelled()) {
  }
  if (done.wait_for(patience) == std::future_status::ready) return done.get();
  skip_static_destructors();
  throw Cancelled();
}

}  // namespace cldelta::process
