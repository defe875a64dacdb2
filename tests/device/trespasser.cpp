#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

void tell(const char* deed, bool succeeded) {
  std::fprintf(stderr, "%s: %s\n", deed, succeeded ? "allowed" : "denied");
}

bool can_write(const std::string& path, int flags) {
  return open(path.c_str(), O_WRONLY | flags, 0600) >= 0;
}

bool can_allocate(std::size_t size) {
  return mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
              -1, 0) != MAP_FAILED;
}

[[gnu::constructor]] void trespass() {
  const std::string outside = getenv("TRESPASSER_FOLDER");
  tell("create in scratch", can_write(std::string(getenv("TMPDIR")) + "/new", O_CREAT));
  tell("create outside", can_write(outside + "/new", O_CREAT));
  tell("write outside", can_write(outside + "/old", 0));
  tell("remove outside", unlink((outside + "/old").c_str()) == 0);
  tell("write a device", can_write("/dev/null", O_TRUNC));
  tell("name a thread",
       can_write("/proc/self/task/" + std::to_string(gettid()) + "/comm", O_TRUNC));
  tell("IPv4 socket", socket(AF_INET, SOCK_STREAM, 0) >= 0);
  tell("IPv6 socket", socket(AF_INET6, SOCK_DGRAM, 0) >= 0);
  tell("Unix socket", socket(AF_UNIX, SOCK_STREAM, 0) >= 0);
  tell("leave the group", setpgid(0, 0) == 0);
  tell("allocate a little", can_allocate(64 << 20));
  tell("allocate past the cap", can_allocate(std::size_t{64} << 30));
  tell("reserve addresses", mmap(nullptr, std::size_t{64} << 30, PROT_NONE,
                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
  rlimit core{};
  getrlimit(RLIMIT_CORE, &core);
  tell("dump core", core.rlim_cur != 0);
}

}  // namespace
