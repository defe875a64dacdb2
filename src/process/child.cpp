#include "process/child.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <filesystem>
#include <utility>

// Under BOOST_PROCESS_USE_STD_FS, Boost 1.81 uses these without including them.
#include <boost/optional/optional.hpp>
#include <boost/type_traits/decay.hpp>
#include <boost/type_traits/is_convertible.hpp>

#define BOOST_PROCESS_USE_STD_FS
#include <boost/asio/io_context.hpp>
#include <boost/process/v2/posix/default_launcher.hpp>
#include <boost/process/v2/process.hpp>

#include "process/cpu_time.h"

namespace cldelta::process {
namespace {

using Launcher = boost::process::v2::posix::default_launcher;
using boost::system::error_code;

#ifdef __SANITIZE_ADDRESS__
constexpr bool can_limit_memory = false;  // The sanitizer's shadow alone is terabytes of data.
#else
constexpr bool can_limit_memory = true;
#endif

/// A Boost.Process initializer: what the child does between fork and exec.
struct Preparation {
  const Command& command;
  int streams[3];
  int lifeline;

  error_code on_exec_setup(Launcher&, const std::filesystem::path&, const char* const*) const {
    setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (lifeline >= 0) kill_group_on_hangup(lifeline);
    const rlimit no_cores{0, 0}, data{command.memory_limit, command.memory_limit};
    setrlimit(RLIMIT_CORE, &no_cores);
    if (can_limit_memory && command.memory_limit != 0) setrlimit(RLIMIT_DATA, &data);
    for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
    if (!command.folder.empty() && chdir(command.folder.c_str()) != 0)
      return {errno, boost::system::system_category()};
    return {};
  }

  // Boost would call exit(), and so flush a copy of this process's buffers.
  void on_exec_error(Launcher&, const std::filesystem::path&, const char* const*,
                     const error_code&) const {
    _exit(127);
  }
};

std::filesystem::path locate_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return std::filesystem::absolute(name);
  const char* const path = getenv("PATH");
  for (std::string_view rest = path ? path : "/usr/bin:/bin"; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
    const std::filesystem::path candidate = std::filesystem::path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0 && !is_directory(candidate))
      return absolute(candidate);
  }
  throw std::runtime_error("cannot run " + name + ": it is not on PATH");
}

}  // namespace

std::vector<const char*> environment_with(const std::vector<std::string>& settings) {
  std::vector<const char*> merged;
  for (const std::string& setting : settings) merged.push_back(setting.c_str());
  for (char** inherited = environ; *inherited; ++inherited) {
    const std::string_view text = *inherited;
    const std::string_view name = text.substr(0, text.find('=') + 1);
    if (std::none_of(settings.begin(), settings.end(),
                     [&](const std::string& setting) { return setting.starts_with(name); }))
      merged.push_back(*inherited);
  }
  merged.push_back(nullptr);
  return merged;
}

Child::Child(const Command& command, Orphaned orphaned) {
  const std::filesystem::path program = locate_program(command.arguments.at(0));
  const std::vector<std::string> arguments(command.arguments.begin() + 1, command.arguments.end());
  const std::vector<const char*> environment = environment_with(command.environment);
  Pipe in = make_pipe(), out = make_pipe(), err = make_pipe();
  Pipe lifeline = orphaned == Orphaned::killed ? make_pipe() : Pipe{};
  Preparation preparation{
      command, {in.reader.get(), out.writer.get(), err.writer.get()}, lifeline.reader.get()};

  Launcher launcher;
  launcher.env = environment.data();
  if (lifeline.reader) launcher.fd_whitelist.push_back(lifeline.reader.get());
  boost::asio::io_context context;
  error_code error;
  try {
    // Boost neither kills a group nor reaps what it kills, so finish() does both.
    launcher(context.get_executor(), error, program, arguments, preparation).detach();
  } catch (const boost::system::system_error&) {
    // Without pidfd_open, as under gVisor, the child runs but Boost cannot make its handle.
    if (launcher.pid <= 0) throw;
  }
  pid_ = launcher.pid;
  if (error) {
    if (pid_ > 0) finish();
    throw std::runtime_error("cannot run " + command.arguments[0] + ": " + error.message());
  }
  input = std::move(in.writer);
  output = std::move(out.reader);
  errors = std::move(err.reader);
  lifeline_ = std::move(lifeline.writer);
  for (const Descriptor* stream : {&input, &output, &errors}) set_nonblocking(stream->get());
}

Child::~Child() {
  if (pid_ > 0) finish();
}

bool Child::has_exited() const {
  // It stays a zombie, which keeps its group's id from being reused until finish().
  siginfo_t info{};
  return waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

void Child::ask_to_exit(std::chrono::milliseconds patience) {
  input.close();
  output.close();
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!has_exited() && std::chrono::steady_clock::now() < deadline) poll(nullptr, 0, 2);
}

Completed Child::finish() {
  const int pid = std::exchange(pid_, -1);
  kill(-pid, SIGKILL);
  kill(pid, SIGKILL);  // It may have left its group.
  int status = 0;
  rusage usage{};
  while (wait4(pid, &status, 0, &usage) < 0 && errno == EINTR) continue;
  return {.ending = WIFSIGNALED(status) ? Completed::Ending::signalled : Completed::Ending::exited,
          .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
          .cpu_seconds = cpu_seconds_in(usage)};
}

}  // namespace cldelta::process
