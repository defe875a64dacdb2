#include "worker/crash_handler.h"

#include <dlfcn.h>
#include <unistd.h>
#include <unwind.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "worker/runner.h"
#include "worker/shortage.h"

// The heap may be what is broken, so nothing here allocates.
namespace cldelta::worker {
namespace {

constexpr int most_frames = 48;

void emit(std::string_view text) {
  if (write(crash_out, text.data(), text.size()) < 0) _exit(1);
}

void emit(std::uint64_t number) {
  char digits[20];
  emit({digits, std::to_chars(digits, digits + sizeof digits, number).ptr});
}

struct Unwinding {
  bool is_past_handler;
  int frames = 0;
};

// Each frame is written at once, since the unwinder may itself fault on the next.
_Unwind_Reason_Code emit_frame(_Unwind_Context* context, void* state) {
  auto& unwinding = *static_cast<Unwinding*>(state);
  int was_interrupted = 0;
  const std::uintptr_t next = _Unwind_GetIPInfo(context, &was_interrupted);
  unwinding.is_past_handler |= was_interrupted != 0;
  if (!unwinding.is_past_handler) return _URC_NO_REASON;
  if (next == 0 && !was_interrupted) return _URC_END_OF_STACK;
  const std::uintptr_t address = was_interrupted ? next : next - 1;
  Dl_info place{};
  dladdr(reinterpret_cast<void*>(address), &place);
  emit(address - reinterpret_cast<std::uintptr_t>(place.dli_fbase));
  for (const char* name : {place.dli_sname, place.dli_fname}) {
    emit(" ");
    emit(name && *name ? name : "-");
  }
  emit("\n");
  return ++unwinding.frames < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void emit_record(int signal) {
  const int error_before = errno;
  const int error = is_near_outside_memory_limit() ? ENOMEM : error_before;
  // The work-items of a kernel tend to crash together; the first speaks, and ends the process.
  static std::atomic<int> speaker = 0;
  if (int nobody = 0; !speaker.compare_exchange_strong(nobody, gettid())) {
    while (speaker != gettid()) pause();
    return;
  }
  emit(signal);
  emit(" ");
  emit(error);
  emit("\n");
  Unwinding unwinding{.is_past_handler = signal == 0};
  _Unwind_Backtrace(emit_frame, &unwinding);
}

void on_fatal_signal(int signal) {
  emit_record(signal);
  std::signal(signal, SIG_DFL);
  raise(signal);
}

void handle_fatal(int signal) {
  struct sigaction action {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = SA_ONSTACK;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void install_crash_handler() {
  is_near_outside_memory_limit();
  // Compilers overflow their stacks.
  static char spare_stack[256 << 10];
  const stack_t stack{.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
  sigaltstack(&stack, nullptr);
  std::atexit([] { emit_record(0); });
  // Only once: PoCL needs its own handler of SIGFPE to carry on after a division by zero.
  handle_fatal(SIGFPE);
  reclaim_crash_signals();
}

void reclaim_crash_signals() {
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP}) handle_fatal(signal);
}

}  // namespace cldelta::worker
