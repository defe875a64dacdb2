#include "interop/capture.h"

#include <poll.h>
#include <spawn.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "interop/capture_recorder.h"
#include "process/child.h"
#include "process/scratch.h"

namespace cldelta::interop {
namespace {

process::Descriptor listen_at(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path)
    throw std::runtime_error(path + " is too long for a socket; set TMPDIR to a shorter path");
  path.copy(address.sun_path, path.size());
  process::Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  if (bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.get(), SOMAXCONN) != 0)
    process::throw_errno("cannot listen at " + path);
  return listener;
}

void serve_record(int listener, CaptureRecorder& recorder) {
  const process::Descriptor connection(accept4(listener, nullptr, nullptr, SOCK_CLOEXEC));
  capture::Record record;
  try {
    std::string bytes;
    while (process::read_some(connection.get(), bytes)) continue;
    launch::wire::Reader(bytes).get(record);
  } catch (const launch::wire::Malformed&) {
    return;  // The program died while it spoke.
  }
  process::write_all(connection.get(), std::to_string(recorder.take(std::move(record))));
}

/// While it lives, the signals that would end this process wait in a descriptor.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    descriptor = process::Descriptor(signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK));
  }
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }

  /// A terminal sends its signals to the program too; others are passed on.
  void pass_on(pid_t program) const {
    for (signalfd_siginfo caught; read(descriptor.get(), &caught, sizeof caught) > 0;)
      if (program > 0 && caught.ssi_code != SI_KERNEL)
        kill(program, static_cast<int>(caught.ssi_signo));
  }

  sigset_t before;
  process::Descriptor descriptor;
};

// Not a process::Child: the program keeps its streams, its terminal and its process group.
pid_t start_captured(std::vector<std::string> command, const std::string& socket_path,
                     bool output_to_stderr, const sigset_t& signal_mask) {
  const char* const other_layers = getenv("OPENCL_LAYERS");
  const std::vector<std::string> settings = {
      "OPENCL_LAYERS=" + process::find_companion("libcldelta-capture.so") +
          (other_layers ? std::string(":") + other_layers : ""),
      std::string(capture::socket_variable) + "=" + socket_path,
      "PYOPENCL_NO_CACHE=1"};  // Or it would load binaries.
  const std::vector<const char*> environment = process::environment_with(settings);
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  if (output_to_stderr) posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &signal_mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t pid = -1;
  const int error = posix_spawnp(&pid, arguments[0], &streams, &attributes, arguments.data(),
                                 const_cast<char* const*>(environment.data()));
  posix_spawn_file_actions_destroy(&streams);
  posix_spawnattr_destroy(&attributes);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
  return pid;
}

}  // namespace

Capture capture_program(const std::vector<std::string>& command, const CaptureSettings& settings) {
  std::error_code error;
  std::filesystem::create_directories(settings.folder, error);
  if (error) throw std::system_error(error, "cannot make the folder " + settings.folder);
  const process::ScratchFolder scratch;
  const std::string socket_path = scratch.path() + "/socket";
  const process::Descriptor listener = listen_at(socket_path);
  CaptureRecorder recorder(settings, scratch.path());

  const HeldSignals signals;
  const pid_t program =
      start_captured(command, socket_path, settings.output_to_stderr, signals.before);
  int status = 0;
  while (waitpid(program, &status, WNOHANG) == 0) {
    pollfd polled[] = {{listener.get(), POLLIN, 0}, {signals.descriptor.get(), POLLIN, 0}};
    poll(polled, std::size(polled), 50);
    if (polled[0].revents) serve_record(listener.get(), recorder);
    signals.pass_on(program);
  }
  signals.pass_on(0);

  Capture capture = recorder.finish(WIFSIGNALED(status));
  if (WIFSIGNALED(status))
    capture.signal = WTERMSIG(status);
  else
    capture.exit_status = WEXITSTATUS(status);
  return capture;
}

}  // namespace cldelta::interop
