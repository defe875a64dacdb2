#pragma once

#include <csignal>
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
  /// Hands it to another owner.
  int release() { return std::exchange(number_, -1); }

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

/// While it lives, this thread's write to a pipe without a reader fails, and raises no SIGPIPE.
/// Ignoring the signal would be for the whole process, and `cldelta ... | head` needs it.
class SigpipeShield {
 public:
  SigpipeShield();
  SigpipeShield(const SigpipeShield&) = delete;
  ~SigpipeShield();

 private:
  sigset_t sigpipe_;
  sigset_t blocked_before_;
};

/// Writes all of it to a blocking descriptor. False if the reader is gone.
bool write_all(int descriptor, std::string_view text);

/// Throws a std::system_error that says `what` failed, and errno's reason.
[[noreturn]] void throw_errno(const std::string& what);

}  // namespace cldelta::process
