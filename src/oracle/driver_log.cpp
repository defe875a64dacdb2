#include "oracle/driver_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "family/family.h"

namespace cldelta::oracle {
namespace {

bool is_fatal_heading(std::string_view line) {
  return std::ranges::any_of(family::all(), [&](const family::Family& family) {
    const std::string_view heading = family.reading.fatal_heading;
    return !heading.empty() && line.starts_with(heading);
  });
}

/// Other errors only follow from a fatal one.
std::string_view from_fatal_heading(std::string_view log) {
  for (const family::Family& family : family::all())
    if (const std::string_view heading = family.reading.fatal_heading; !heading.empty())
      if (const std::size_t at = log.find(heading); at != log.npos) return log.substr(at);
  return log;
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view log) {
  std::vector<std::string_view> lines;
  while (!log.empty()) {
    const std::string_view line = log.substr(0, log.find('\n'));
    log.remove_prefix(std::min(line.size() + 1, log.size()));
    if (const auto last = line.find_last_not_of(" \t\r"); last != line.npos)
      lines.push_back(line.substr(0, last + 1));
  }
  return lines;
}

std::string_view first_error(std::string_view log) {
  const family::Phrases errors = {"error", "cannot find", "undefined", "unresolved"};
  const std::vector<std::string_view> lines = lines_of(from_fatal_heading(log));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!errors.found_in_any_case(lines[i]) || boost::icontains(lines[i], "warning:")) continue;
    const bool is_heading = lines[i].ends_with(':') || is_fatal_heading(lines[i]);
    return is_heading && i + 1 < lines.size() ? lines[i + 1] : lines[i];
  }
  return lines.empty() ? std::string_view() : lines.back();
}

std::string last_words(std::string_view diagnostics) {
  // These are what the runtimes of C, C++ and Rust, and LLVM, print for any driver.
  const family::Phrases headings = {"panicked at", "failed:"};
  const family::Phrases deaths = {"llvm error",
                                  "fatal error",
                                  "panicked at",
                                  "unreachable executed",
                                  "internal compiler error",
                                  "bad machine code"};
  const std::vector<std::string_view> lines = lines_of(diagnostics);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    const std::string_view next = i + 1 < lines.size() ? lines[i + 1] : "";
    if (is_fatal_heading(line)) return std::string(next);
    if (line.starts_with("terminate called") ||
        (headings.found_in_any_case(line) && line.ends_with(':')))
      return next.empty() ? std::string(line) : fmt::format("{} {}", line, next);
    // LLVM's verifier says what is wrong first, and only then that it gives up.
    if (family::Phrases{"Broken module found", "Broken function found"}.found_in(line))
      return std::string(lines.front());
    if ((boost::contains(line, "Assertion ") && boost::icontains(line, "failed")) ||
        deaths.found_in_any_case(line))
      return std::string(line);
  }
  return "";
}

const std::string& failure_log(const launch::Outcome& outcome) {
  return outcome.log.empty() || !last_words(outcome.diagnostics).empty() ? outcome.diagnostics
                                                                         : outcome.log;
}

}  // namespace cldelta::oracle
