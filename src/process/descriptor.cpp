#include "process/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

namespace cldelta::process {

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Pipe make_pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void set_nonblocking(int descriptor) {
  fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
}

bool read_some(int descriptor, std::string& text) {
  char chunk[1 << 16];
  const ssize_t count = read(descriptor, chunk, sizeof chunk);
  if (count > 0) text.append(chunk, count);
  return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

SigpipeShield::SigpipeShield() {
  sigemptyset(&sigpipe_);
  sigaddset(&sigpipe_, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &sigpipe_, &blocked_before_);
}

SigpipeShield::~SigpipeShield() {
  const timespec at_once{};
  sigtimedwait(&sigpipe_, nullptr, &at_once);
  pthread_sigmask(SIG_SETMASK, &blocked_before_, nullptr);
}

bool write_all(int descriptor, std::string_view text) {
  const SigpipeShield shield;
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
    if (count > 0) text.remove_prefix(count);
  }
  return true;
}

void throw_errno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace cldelta::process
