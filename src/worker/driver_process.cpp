#include "worker/driver_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

#include "process/cpu_time.h"
#include "process/spawn.h"
#include "worker/runner.h"

namespace cldelta::worker {
namespace {

constexpr int reaping_patience_ms = 10'000;

}  // namespace

DriverProcess::DriverProcess(const std::string& scratch, std::uint64_t memory_limit)
    : memory_limit_(memory_limit) {
  process::Pipe in = process::make_pipe(), out = process::make_pipe();
  process::Pipe errors = process::make_pipe(), crash = process::make_pipe();
  process::Pipe lifeline = process::make_pipe(), text = process::make_pipe();
  // A linker that the driver started is then ours to reap.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const process::Descriptor null(open("/dev/null", O_RDWR | O_CLOEXEC));
  // A new image, so that a device's LD_LIBRARY_PATH and LD_PRELOAD take effect. The descriptors are
  // in the order of RunnerDescriptor.
  pid_ =
      process::spawn({.program = "/proc/self/exe",
                      .arguments = {"cldelta-worker", runner_option, scratch},
                      .descriptors = {null.get(), null.get(), errors.writer.get(), in.reader.get(),
                                      out.writer.get(), crash.writer.get(), text.writer.get()},
                      .lifeline = std::move(lifeline.reader)});
  requests = std::move(in.writer);
  answers = std::move(out.reader);
  diagnostics = std::move(errors.reader);
  printed = std::move(text.reader);
  crash_record_ = std::move(crash.reader);
  lifeline_ = std::move(lifeline.writer);
  process::set_nonblocking(diagnostics.get());
  process::set_nonblocking(printed.get());
  process::set_nonblocking(crash_record_.get());
}

DriverProcess::~DriverProcess() {
  if (pid_ > 0) end(false);
}

Death DriverProcess::end(bool timed_out) {
  const int pid = std::exchange(pid_, -1);
  kill(-pid, SIGKILL);
  Death death{.timed_out = timed_out};
  rusage usage{};
  // A process that is stuck in a hung GPU's kernel driver may never die, and the hang must be told.
  for (int waited_ms = 0; waited_ms < reaping_patience_ms;) {
    int status = 0;
    rusage used{};
    const int reaped = wait4(-pid, &status, WNOHANG, &used);
    if (reaped < 0) break;
    if (reaped == 0) {
      poll(nullptr, 0, 1);
      ++waited_ms;
    }
    if (reaped != pid) continue;
    death.wait_status = status;
    usage = used;
  }
  death.cpu_seconds = process::cpu_seconds_of(RUSAGE_CHILDREN);
  death.was_near_memory_cap =
      static_cast<std::uint64_t>(usage.ru_maxrss) * 1024 > memory_limit_ / 8 * 7;
  process::read_some(crash_record_.get(), death.record);
  return death;
}

}  // namespace cldelta::worker
