#include "cli/progress.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace cldelta::cli {
namespace {

bool can_redraw_stderr() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && (!terminal || std::string_view(terminal) != "dumb");
}

/// A line that wraps could not be erased.
std::size_t room_on_stderr() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col - 1 : 79;
}

}  // namespace

Progress::Progress() : is_terminal_(can_redraw_stderr()), thread_([this] { keep_showing(); }) {}

Progress::~Progress() {
  interrupt([this] { has_ended_ = true; });
  ending_.notify_one();
  thread_.join();
}

void Progress::set(std::string doing) {
  const std::scoped_lock lock(mutex_);
  doing_ = std::move(doing);
}

void Progress::set_detail(std::string detail) {
  const std::scoped_lock lock(mutex_);
  detail_ = std::move(detail);
  if (detail_.empty() && doing_.empty()) erase();
}

void Progress::interrupt(const std::function<void()>& print) {
  const std::scoped_lock lock(mutex_);
  erase();
  print();
  // Results that go to a file are not seen by one who watches stderr.
  if (is_terminal_) last_output_ = Clock::now();
}

void Progress::keep_showing() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  while (!ending_.wait_for(lock, 250ms, [this] { return has_ended_; })) {
    const Clock::time_point now = Clock::now();
    const std::string both = detail_ + (detail_.empty() || doing_.empty() ? "" : "; ") + doing_;
    if (both.empty() || now - last_output_ < (is_terminal_ ? 1s : 10s)) continue;
    const std::string line = fmt::format("{}s: {}", (now - start_) / 1s, both);
    erase();
    std::fputs((is_terminal_ ? line.substr(0, room_on_stderr()) : line + '\n').c_str(), stderr);
    is_drawn_ = is_terminal_;
    last_output_ = now;
  }
}

void Progress::erase() {
  if (std::exchange(is_drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace cldelta::cli
