#include "cli/status_display.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace cldelta::cli {
namespace {

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

/// Moves up that many lines, and clears from there on.
std::string rewind_lines(std::size_t lines) {
  return lines ? fmt::format("\r\x1b[{}A\x1b[J", lines) : "";
}

}  // namespace

StatusDisplay::StatusDisplay()
    : is_terminal_(isatty(STDERR_FILENO) && environment_value("TERM") != "dumb") {
  next_ = is_terminal_ ? 0 : 10;
}

void StatusDisplay::show(const history::Campaign& campaign, const report::Activity& activity) {
  const double now = clock_.seconds();
  if (now < next_) return;
  if (!is_terminal_) {
    fmt::print(stderr, "{}\n", report::status_line(campaign, activity));
    next_ = now + std::clamp(now / 10, 10.0, 300.0);
    return;
  }
  report::Terminal terminal{.colour = environment_value("NO_COLOR").empty()};
  if (winsize size{};
      ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
    terminal.columns = size.ws_col;
    terminal.rows = size.ws_row;
  }
  const std::vector<std::string> lines = report::status_screen(campaign, activity, terminal);
  std::string text = rewind_lines(lines_shown_);
  for (const std::string& line : lines) text += line + '\n';
  std::fputs(text.c_str(), stderr);
  lines_shown_ = lines.size();
  next_ = now + 0.5;
}

void StatusDisplay::say(const std::string& news) {
  erase();
  fmt::print(stderr, "{}\n", news);
  if (is_terminal_) next_ = 0;
}

void StatusDisplay::erase() {
  std::fputs(rewind_lines(lines_shown_).c_str(), stderr);
  lines_shown_ = 0;
}

}  // namespace cldelta::cli
