#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace cldelta::process {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  /// -1 once closed, which poll() skips.
  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  void close();

 private:
  int number_ = -1;
};

/// The two ends of a stream of bytes. Both close on exec.
struct Pipe {
  Descriptor reader;
  Descriptor writer;
};
Pipe make_pipe();

void set_nonblocking(int descriptor);

/// Appends what one read yields. False at the end of the stream.
bool read_some(int descriptor, std::string& text);

/// Writes what fits at once, and drops it from `text`. False if the reader is gone; never SIGPIPE.
bool write_some(int descriptor, std::string_view& text);

/// Writes all of it to a blocking descriptor. False if the reader is gone.
bool write_all(int descriptor, std::string_view text);

/// Has the kernel send SIGKILL to a process group when the last writer of the pipe closes it, as a
/// process does however it dies. One of the group must keep the reader open. Safe after fork.
void kill_group_on_hangup(int reader, int group);

/// Throws a std::system_error that says `what` failed, and errno's reason.
[[noreturn]] void throw_errno(const std::string& what);

}  // namespace cldelta::process
