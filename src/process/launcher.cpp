#include "process/launcher.h"

#include <algorithm>
#include <boost/asio/signal_set.hpp>
#include <boost/process/v2/environment.hpp>
#include <filesystem>

namespace cldelta::process {
namespace {

namespace environment = boost::process::v2::environment;
using Variables = std::vector<environment::key_value_pair>;

std::string locate_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return std::filesystem::absolute(name);
  const char* const path = getenv("PATH");
  const Variables searched = {
      environment::key_value_pair("PATH=" + std::string(path ? path : "/usr/bin:/bin"))};
  const std::string found = environment::find_executable(name, searched).string();
  if (found.empty()) throw std::runtime_error("cannot run " + name + ": it is not on PATH");
  return std::filesystem::absolute(found);
}

Variables environment_with(const std::vector<std::string>& settings) {
  const Variables own(settings.begin(), settings.end());
  Variables merged = own;
  for (const environment::key_value_pair_view inherited : environment::current())
    if (std::none_of(own.begin(), own.end(),
                     [&](const auto& setting) { return setting.key() == inherited.key(); }))
      merged.emplace_back(inherited);
  return merged;
}

/// Boost waits for SIGCHLD, and Asio installs its handler without SA_RESTART whenever a first wait
/// begins: each exit would then fail some thread's write to a pipe. A wait that never ends keeps
/// the handler, and the flag, in place.
void hear_of_exits() {
  [[maybe_unused]] static const asio::signal_set* const permanent = [] {
    const auto* const signals = new asio::signal_set(*new asio::io_context, SIGCHLD);
    struct sigaction action {};
    sigaction(SIGCHLD, nullptr, &action);
    action.sa_flags |= SA_RESTART | SA_NOCLDSTOP;
    sigaction(SIGCHLD, &action, nullptr);
    return signals;
  }();
  // Whoever started this process may have blocked it.
  sigset_t exits;
  sigemptyset(&exits);
  sigaddset(&exits, SIGCHLD);
  pthread_sigmask(SIG_UNBLOCK, &exits, nullptr);
}

}  // namespace

Process launch_process(asio::io_context& events, const Command& command, SpawnPlan plan) {
  hear_of_exits();
  const Variables variables = environment_with(command.environment);
  const boost::process::v2::process_environment block(variables);
  plan.program = locate_program(command.arguments.at(0));
  plan.arguments = command.arguments;
  plan.environment = block.env.data();
  plan.folder = command.folder;
  return Process(events.get_executor(), spawn(plan));
}

Exit exit_of(const Process& process) {
  // exit_code() is 11 both for SIGSEGV and for exit(11).
  const int status = process.native_exit_code();
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
  return {.status = WEXITSTATUS(status)};
}

}  // namespace cldelta::process
