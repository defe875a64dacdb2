#include "process/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <utility>

#include "process/cpu_time.h"

namespace cldelta::process {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr bool can_limit_memory = false;  // The sanitizer's shadow alone is terabytes of data.
#else
constexpr bool can_limit_memory = true;
#endif

/// Above the descriptors that a shell script redirects.
constexpr int lifeline_number = 63;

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

/// Starts the program in a group of its own, with no descriptor but the streams and the lifeline.
/// It does not fork: that copies a campaign's page tables, and the locks that its threads hold.
int spawn(const Command& command, const std::array<int, 3>& streams, const Descriptor& lifeline) {
  const std::string program = locate_program(command.arguments.at(0));
  std::vector<const char*> arguments = {program.c_str()};
  for (std::size_t i = 1; i < command.arguments.size(); ++i)
    arguments.push_back(command.arguments[i].c_str());
  arguments.push_back(nullptr);
  const std::vector<const char*> environment = environment_with(command.environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  if (lifeline) posix_spawn_file_actions_adddup2(&actions, lifeline.get(), 3);
  posix_spawn_file_actions_addclosefrom_np(&actions, lifeline ? 4 : 3);
  if (lifeline) {
    posix_spawn_file_actions_adddup2(&actions, 3, lifeline_number);
    posix_spawn_file_actions_addclose(&actions, 3);
  }
  if (!command.folder.empty())
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  int pid = -1;
  const int error = posix_spawn(&pid, program.c_str(), &actions, &attributes,
                                const_cast<char* const*>(arguments.data()),
                                const_cast<char* const*>(environment.data()));
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error)
    throw std::system_error(error, std::generic_category(), "cannot run " + command.arguments[0]);
  return pid;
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
  Pipe in = make_pipe(), out = make_pipe(), err = make_pipe();
  Pipe lifeline = orphaned == Orphaned::killed ? make_pipe() : Pipe{};
  pid_ = spawn(command, {in.reader.get(), out.writer.get(), err.writer.get()}, lifeline.reader);
  if (lifeline.reader) kill_group_on_hangup(lifeline.reader.get(), pid_);
  const rlimit no_cores{0, 0}, data{command.memory_limit, command.memory_limit};
  prlimit(pid_, RLIMIT_CORE, &no_cores, nullptr);
  if (can_limit_memory && command.memory_limit != 0) prlimit(pid_, RLIMIT_DATA, &data, nullptr);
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
