#include "process/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/select.h>
#include <unistd.h>

#include <system_error>

namespace cldelta::process {
namespace {

/// Above the descriptors that a shell script redirects.
constexpr int lifeline_number = 63;

/// What happens to the new process's descriptors and folder before its program is loaded.
class FileActions {
 public:
  FileActions() { posix_spawn_file_actions_init(&actions_); }
  FileActions(const FileActions&) = delete;
  ~FileActions() { posix_spawn_file_actions_destroy(&actions_); }

  void pass(int descriptor, int number) {
    if (descriptor == number) return keep(number);
    // From a copy above every target, since `descriptor` may be the target of an earlier action.
    const Descriptor& copy =
        copies_.emplace_back(fcntl(descriptor, F_DUPFD_CLOEXEC, lifeline_number + 1));
    if (!copy) throw_errno("cannot pass a descriptor to a new process");
    posix_spawn_file_actions_adddup2(&actions_, copy.get(), number);
  }
  void close_between(int first, int end) {
    for (int number = first; number < end; ++number)
      posix_spawn_file_actions_addclose(&actions_, number);
  }
  void close_from(int first) {
#if __GLIBC_PREREQ(2, 34)
    posix_spawn_file_actions_addclosefrom_np(&actions_, first);
#else
    close_between(first, FD_SETSIZE);  // Only the worker builds there, and it has few descriptors.
#endif
  }
  void enter(const std::string& folder) {
    posix_spawn_file_actions_addchdir_np(&actions_, folder.c_str());
  }
  const posix_spawn_file_actions_t* get() const { return &actions_; }

 private:
  /// One that is closed here stays so.
  void keep(int number) {
    if (fcntl(number, F_GETFD) > 0) posix_spawn_file_actions_adddup2(&actions_, number, number);
  }

  posix_spawn_file_actions_t actions_;
  std::vector<Descriptor> copies_;
};

void kill_group_on_hangup(int reader, int group) {
  fcntl(reader, F_SETOWN, -group);
  fcntl(reader, F_SETSIG, SIGKILL);
  fcntl(reader, F_SETFL, O_ASYNC);
}

}  // namespace

int spawn(const SpawnPlan& plan) {
  std::vector<const char*> arguments;
  for (const std::string& argument : plan.arguments) arguments.push_back(argument.c_str());
  arguments.push_back(nullptr);

  FileActions actions;
  const int count = static_cast<int>(plan.descriptors.size());
  for (int number = 0; number < count; ++number) actions.pass(plan.descriptors[number], number);
  if (plan.lifeline) actions.pass(plan.lifeline.get(), lifeline_number);
  if (plan.closes_other_descriptors) {
    if (plan.lifeline) actions.close_between(count, lifeline_number);
    actions.close_from(plan.lifeline ? lifeline_number + 1 : count);
  }
  if (!plan.folder.empty()) actions.enter(plan.folder);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &plan.blocked_signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | (plan.leads_group ? POSIX_SPAWN_SETPGROUP : 0));
  int pid = -1;
  const int error =
      posix_spawnp(&pid, plan.program.c_str(), actions.get(), &attributes,
                   const_cast<char* const*>(arguments.data()),
                   plan.environment ? const_cast<char* const*>(plan.environment) : environ);
  posix_spawnattr_destroy(&attributes);
  if (error)
    throw std::system_error(error, std::generic_category(), "cannot run " + plan.arguments.at(0));
  if (plan.lifeline) kill_group_on_hangup(plan.lifeline.get(), pid);
  return pid;
}

}  // namespace cldelta::process
