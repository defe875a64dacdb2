#include "process/sandbox.h"

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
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
  void* const excess = mmap(nullptr, data.rlim_cur, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (excess != MAP_FAILED) munmap(excess, data.rlim_cur);
  return excess == MAP_FAILED;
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
       {SYS_io_uring_setup, SYS_ptrace, SYS_process_vm_writev, SYS_setsid, SYS_setpgid})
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
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 1) return false;
  const std::uint64_t refer = version >= 2 ? 1 << 13 : 0, truncate = version >= 3 ? 1 << 14 : 0;
  const std::uint64_t write = LANDLOCK_ACCESS_FS_WRITE_FILE | truncate;
  const std::uint64_t change = write | refer | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                               LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                               LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK |
                               LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_SYM;
  const landlock_ruleset_attr handled{change | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                                      LANDLOCK_ACCESS_FS_MAKE_BLOCK};
  const Descriptor rules(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  const auto allow = [&](int place, std::uint64_t access) {
    const landlock_path_beneath_attr rule{access, place};
    syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  };
  const auto locate = [](const std::string& path) {
    return open(path.c_str(), O_PATH | O_CLOEXEC);
  };
  allow(Descriptor(locate(scratch)).get(), change);
  for (const std::string& node : device_nodes()) allow(Descriptor(locate(node)).get(), write);
  // NVIDIA's driver names its threads here. The descriptor stays open: procfs makes a new inode for
  // an entry that nothing holds, and the rule would not apply to that one.
  allow(locate("/proc/self"), write);
  return syscall(SYS_landlock_restrict_self, rules.get(), 0) == 0;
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
