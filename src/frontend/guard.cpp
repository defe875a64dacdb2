#include "frontend/guard.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <ctime>
#include <exception>
#include <functional>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>
#include <system_error>

namespace cldelta::frontend {
namespace {

// Clang recurses once for each operator of a chain, in large frames.
constexpr std::size_t stack_bytes = 512 << 20;
constexpr long trial_cpu_seconds = 20;
constexpr long trial_memory_kib = 1 << 20;
// A child can inherit a lock that another thread held at the fork, and would then wait for ever. So
// one that makes no progress for this long is ended by its alarm, and forked anew.
constexpr unsigned trial_stall_seconds = 3;
constexpr int trial_attempts = 10;
enum TrialExit { survived = 0, too_slow = 10, too_large = 11 };

// A child must not be forked while another thread holds one of LLVM's locks.
std::shared_mutex clang_in_use;

struct Job {
  std::function<void()> work;
  std::exception_ptr failure;
};

pthread_t start_on_large_stack(Job& job) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread;
  const auto body = [](void* argument) -> void* {
    Job& started = *static_cast<Job*>(argument);
    try {
      started.work();
    } catch (...) {
      started.failure = std::current_exception();
    }
    return nullptr;
  };
  const int error = pthread_create(&thread, &attributes, body, &job);
  pthread_attr_destroy(&attributes);
  if (error) throw std::system_error(error, std::generic_category(), "cannot start the parser");
  return thread;
}

void run_here(Job& job) {
  const std::shared_lock lock(clang_in_use);
  pthread_join(start_on_large_stack(job), nullptr);
  if (job.failure) std::rethrow_exception(job.failure);
}

[[noreturn]] void run_trial(Job& job) noexcept {
  // The caller may have blocked or ignored the alarm.
  std::signal(SIGALRM, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  alarm(trial_stall_seconds);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);
  closefrom(0);
  // LLVM treats a standard stream that is closed as a fatal error.
  for (int stream = 0; stream < 3; ++stream) open("/dev/null", O_RDWR);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const long inherited_kib = usage.ru_maxrss;
  const pthread_t thread = start_on_large_stack(job);
  clockid_t thread_clock = CLOCK_MONOTONIC;
  pthread_getcpuclockid(thread, &thread_clock);
  for (timespec worked{};;) {
    const timespec before = worked;
    clock_gettime(thread_clock, &worked);
    if (worked.tv_sec != before.tv_sec || worked.tv_nsec != before.tv_nsec)
      alarm(trial_stall_seconds);
    timespec deadline{};
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += 50'000'000;
    deadline.tv_sec += deadline.tv_nsec / 1'000'000'000;
    deadline.tv_nsec %= 1'000'000'000;
    if (pthread_timedjoin_np(thread, nullptr, &deadline) == 0) _exit(survived);
    getrusage(RUSAGE_SELF, &usage);
    if (usage.ru_maxrss - inherited_kib > trial_memory_kib) _exit(too_large);
    if (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec >= trial_cpu_seconds) _exit(too_slow);
  }
}

/// The wait status of a child that does the job.
int status_of_trial(Job& job) {
  std::unique_lock lock(clang_in_use);
  const pid_t child = fork();
  if (child == 0) run_trial(job);
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start the parser");
  lock.unlock();
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

/// What became of a child that did the job, unless it finished.
std::optional<std::string> mishap_in_child(Job& job) {
  int status = 0;
  for (int attempt = 0; attempt < trial_attempts; ++attempt) {
    status = status_of_trial(job);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGALRM) break;
  }
  if (WIFSIGNALED(status)) {
    const int signal = WTERMSIG(status);
    if (signal == SIGALRM)
      throw std::runtime_error("the parser's process stalls each time it starts");
    if (signal == SIGINT || signal == SIGTERM || signal == SIGKILL || signal == SIGHUP)
      throw std::runtime_error("the parser was interrupted");
    return fmt::format("Clang {} crashed ({})", clang_version(), strsignal(signal));
  }
  switch (WEXITSTATUS(status)) {
    case survived: return std::nullopt;
    case too_slow: return fmt::format("Clang {} did not finish", clang_version());
    case too_large:
      throw std::runtime_error(
          "the source needs more than the limit of 1 GiB to parse; look for a macro or an "
          "initializer that expands without bound");
    default: return fmt::format("Clang {} crashed", clang_version());
  }
}

}  // namespace

std::optional<std::string> run_guarded(std::string_view source, Origin origin,
                                       std::function<void()> work) {
  if (source.size() > max_source_bytes)
    throw std::runtime_error(
        fmt::format("the source is larger than the limit of {} MiB", max_source_bytes >> 20));
  Job job{std::move(work)};
  if (origin == Origin::foreign)
    if (auto mishap = mishap_in_child(job)) return mishap;
  run_here(job);
  return std::nullopt;
}

}  // namespace cldelta::frontend
