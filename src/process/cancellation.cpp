#include "process/cancellation.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <csignal>

namespace cldelta::process {
namespace {

std::atomic<Cancellation*>& interruption() {
  static std::atomic<Cancellation*> instance = nullptr;
  return instance;
}

}  // namespace

Cancellation::Cancellation() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (!event_) throw_errno("cannot make an event descriptor");
}

void Cancellation::cancel() {
  cancelled_ = true;
  eventfd_write(event_.get(), 1);
}

void sleep_unless_cancelled(std::chrono::milliseconds time, const Cancellation* cancellation) {
  using std::chrono::steady_clock;
  const auto end = steady_clock::now() + time;
  pollfd cancelled{cancellation ? cancellation->descriptor() : -1, POLLIN, 0};
  do {
    // The exit of any child cuts poll() short.
    if (poll(&cancelled, 1, static_cast<int>(time.count())) > 0) throw Cancelled();
    time = std::chrono::ceil<std::chrono::milliseconds>(end - steady_clock::now());
  } while (time.count() > 0);
}

Cancellation& cancel_on_interrupt() {
  // Never destroyed: a signal may come while the program exits.
  static auto* const cancellation = new Cancellation;
  // A later call must not catch the second signal, which is to end the process.
  if (interruption().exchange(cancellation)) return *cancellation;
  struct sigaction action {};
  action.sa_handler = [](int) { interruption().load()->cancel(); };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  return *cancellation;
}

const Cancellation* caught_interrupt() { return interruption(); }

}  // namespace cldelta::process
