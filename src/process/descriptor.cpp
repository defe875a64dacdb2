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

bool write_some(int descriptor, std::string_view& text) {
  // Ignoring SIGPIPE would be for the whole process, and `cldelta ... | head` needs it.
  sigset_t broken_pipe, previous;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &previous);
  const ssize_t count = write(descriptor, text.data(), text.size());
  const bool is_open = count >= 0 || errno == EINTR || errno == EAGAIN;
  const timespec at_once{};
  sigtimedwait(&broken_pipe, nullptr, &at_once);
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (count > 0) text.remove_prefix(count);
  return is_open;
}

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty())
    if (!write_some(descriptor, text)) return false;
  return true;
}

void kill_group_on_hangup(int reader, int group) {
  fcntl(reader, F_SETOWN, -group);
  fcntl(reader, F_SETSIG, SIGKILL);
  fcntl(reader, F_SETFL, O_ASYNC);
}

void throw_errno(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace cldelta::process
