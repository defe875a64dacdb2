#include "process/foreground.h"

#include <fcntl.h>
#include <sys/signalfd.h>

#include <boost/asio/posix/stream_descriptor.hpp>

#include "process/launcher.h"

namespace cldelta::process {

/// While it lives, the signals that would end this process wait in a descriptor. Asio's signal_set
/// would not say who sent them.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &blocked_before);
    descriptor = Descriptor(signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK));
  }
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &blocked_before, nullptr); }

  /// Takes those that wait, and returns the ones that no terminal sent: a terminal signals the
  /// whole process group by itself.
  std::vector<int> take() const {
    std::vector<int> signals;
    for (signalfd_siginfo caught; read(descriptor.get(), &caught, sizeof caught) > 0;)
      if (caught.ssi_code != SI_KERNEL) signals.push_back(static_cast<int>(caught.ssi_signo));
    return signals;
  }

  sigset_t blocked_before;
  Descriptor descriptor;
};

namespace {

/// While it lives and `events` runs, calls a function each time that a descriptor is readable.
class ReadWatch {
 public:
  ReadWatch(asio::io_context& events, int descriptor, std::function<void()> react)
      : watched_(events, fcntl(descriptor, F_DUPFD_CLOEXEC, 0)), react_(std::move(react)) {
    wait();
  }

 private:
  void wait() {
    watched_.async_wait(watched_.wait_read, [this](boost::system::error_code error) {
      if (error) return;
      react_();
      wait();
    });
  }

  asio::posix::stream_descriptor watched_;
  std::function<void()> react_;
};

}  // namespace

struct ForegroundProgram::State {
  State(const Command& command, int output)
      : process(launch_process(events, command,
                               {.descriptors = {STDIN_FILENO, output, STDERR_FILENO},
                                .closes_other_descriptors = false,
                                .leads_group = false,
                                .blocked_signals = signals.blocked_before})) {}

  HeldSignals signals;
  asio::io_context events;
  Process process;
};

ForegroundProgram::ForegroundProgram(const Command& command, bool output_to_stderr)
    : state_(std::make_unique<State>(command, output_to_stderr ? STDERR_FILENO : STDOUT_FILENO)) {}

// A failure of cldelta is no reason to kill the user's program.
ForegroundProgram::~ForegroundProgram() { state_->process.detach(); }

Exit ForegroundProgram::wait(int descriptor, const std::function<void()>& serve) {
  auto& [signals, events, process] = *state_;
  const ReadWatch requests(events, descriptor, serve);
  const ReadWatch interruptions(events, signals.descriptor.get(), [this] {
    for (const int signal : state_->signals.take()) kill(state_->process.id(), signal);
  });
  process.async_wait([this](boost::system::error_code, int) { state_->events.stop(); });
  events.run();
  signals.take();
  return exit_of(process);
}

}  // namespace cldelta::process
