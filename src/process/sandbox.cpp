#include "process/sandbox.h"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <filesystem>

#include "process/descriptor.h"
#include "process/limits.h"

namespace cldelta::process {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t own_architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t own_architecture = AUDIT_ARCH_AARCH64;
#elif defined(__arm__)
constexpr std::uint32_t own_architecture = AUDIT_ARCH_ARM;
#else
constexpr std::uint32_t own_architecture = 0;
#endif

// The kernel's interface is spelled out here, so that the worker also builds with the headers of a
// Linux that lacks it. These numbers are the same on every architecture above.
constexpr int io_uring_setup_call = 425;

namespace landlock {

constexpr long create_ruleset = 444, add_rule = 445, restrict_self = 446;
constexpr unsigned ask_for_version = 1;
constexpr int path_rule = 1;

enum Access : std::uint64_t {
  write_to_file = 1 << 1,
  remove_folder = 1 << 4,
  remove_file = 1 << 5,
  make_character_device = 1 << 6,
  make_folder = 1 << 7,
  make_file = 1 << 8,
  make_socket = 1 << 9,
  make_fifo = 1 << 10,
  make_block_device = 1 << 11,
  make_link = 1 << 12,
  change_folder = 1 << 13,  ///< From version 2.
  truncate_file = 1 << 14,  ///< From version 3.
};

struct [[gnu::packed]] PathRule {
  std::uint64_t allowed;
  std::int32_t place;
};

}  // namespace landlock

// RLIMIT_AS would count the address space that GPU drivers reserve and never touch.
bool cap_memory(std::uint64_t limit) {
  rlimit data{};
  getrlimit(RLIMIT_DATA, &data);
  data.rlim_cur = std::min<std::uint64_t>(limit, data.rlim_cur);
#ifndef CLDELTA_SANITIZED_HELPERS
  data.rlim_max = data.rlim_cur;
#endif
  setrlimit(RLIMIT_DATA, &data);
  // gVisor accepts the limit, and does not enforce it.
  return !can_allocate(data.rlim_cur);
}

// Calls fail rather than kill, since drivers probe for things that they can do without. Unix
// sockets stay, as NVIDIA's driver needs them.
bool filter_system_calls() {
  constexpr sock_filter deny = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES);
  constexpr sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  constexpr std::uint32_t first_x32_call = 0x40000000;
  std::vector<sock_filter> filter = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, own_architecture, 1, 0),
      deny,
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_x32_call, 0, 1),
      deny};
  for (const std::uint32_t call :
       {io_uring_setup_call, SYS_ptrace, SYS_process_vm_writev, SYS_setsid, SYS_setpgid})
    filter.insert(filter.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), deny});
  filter.insert(filter.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
                               BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
                               BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_UNIX, 1, 0), deny, allow});
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  return own_architecture != 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

// Every vendor names its nodes differently, so character devices are in unless known to be no GPU.
std::vector<std::string> device_nodes() {
  std::vector<std::string> nodes = {"/dev/dri", "/dev/accel", "/dev/dma_heap", "/dev/nvidia-caps"};
  constexpr std::string_view unrelated[] = {"tty", "console", "mem",  "kmem", "port",    "kmsg",
                                            "vcs", "sg",      "nvme", "mtd",  "watchdog"};
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator("/dev", error)) {
    const std::string name = entry.path().filename();
    if (std::filesystem::is_character_file(entry.symlink_status(error)) &&
        std::none_of(std::begin(unrelated), std::end(unrelated),
                     [&](std::string_view prefix) { return name.starts_with(prefix); }))
      nodes.push_back(entry.path());
  }
  return nodes;
}

bool restrict_writes(const std::string& scratch) {
  using namespace landlock;
  const long version = syscall(create_ruleset, nullptr, 0, ask_for_version);
  // Version 1 forbids every rename between folders, even within the scratch folder, and drivers
  // that fill their caches that way then fail.
  if (version < 2) return false;
  const std::uint64_t write = write_to_file | (version >= 3 ? std::uint64_t{truncate_file} : 0);
  const std::uint64_t change = write | change_folder | remove_folder | remove_file | make_folder |
                               make_file | make_socket | make_fifo | make_link;
  const std::uint64_t handled = change | make_character_device | make_block_device;
  const Descriptor rules(static_cast<int>(syscall(create_ruleset, &handled, sizeof handled, 0)));
  const auto allow = [&](int place, std::uint64_t access) {
    const PathRule rule{access, place};
    syscall(add_rule, rules.get(), path_rule, &rule, 0);
  };
  const auto locate = [](const std::string& path) {
    return open(path.c_str(), O_PATH | O_CLOEXEC);
  };
  allow(Descriptor(locate(scratch)).get(), change);
  for (const std::string& node : device_nodes()) allow(Descriptor(locate(node)).get(), write);
  // NVIDIA's driver names its threads here. The descriptor stays open: procfs makes a new inode for
  // an entry that nothing holds, and the rule would not apply to that one.
  allow(locate("/proc/self"), write);
  return syscall(restrict_self, rules.get(), 0) == 0;
}

}  // namespace

std::vector<std::string> enter_sandbox(const std::string& scratch, std::uint64_t memory_limit) {
  const rlimit no_cores{0, 0};
  setrlimit(RLIMIT_CORE, &no_cores);
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  std::vector<std::string> missing;
  if (!filter_system_calls()) missing.emplace_back("seccomp");
  if (!restrict_writes(scratch)) missing.emplace_back("landlock");
  if (!cap_memory(memory_limit)) missing.emplace_back("memory cap");
  return missing;
}

}  // namespace cldelta::process
