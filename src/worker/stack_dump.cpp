#include "worker/stack_dump.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <optional>
#include <regex>
#include <sstream>
#include <utility>

#include "family/phrases.h"

namespace cldelta::worker {
namespace {

launch::Frame dumped_frame(const std::string& path, const std::string& symbol,
                           const std::string& offset) {
  return {path.substr(path.rfind('/') + 1), demangled(symbol),
          std::strtoull(offset.c_str(), nullptr, 16)};
}

std::optional<launch::Frame> frame_in(const std::string& line) {
  // With llvm-symbolizer: "#3 0x7f.. f(int) (/lib/libLLVM.so+0x12)", or "#3 0x7f.. f(int)
  // a.cpp:1:2".
  static const std::regex symbolized(
      R"( *#\d+ 0x\w+ (?:(.*) )?(?:\((\S+)\+0x(\w+)\)|(\S+:\d+:\d+)))");
  // Without it: "3  libLLVM.so 0x7f.. f(int) + 18", and in LLVM 15
  // "/lib/libLLVM.so(_Z1fi+0x12)[0x7f..]".
  static const std::regex exported(R"(\d+ +(\S+) +0x\w+(?: (.*) \+ \d+)? *)");
  static const std::regex from_glibc(R"((\S+)\((\w*)\+0x(\w+)\) ?\[0x\w+\])");
  // The matcher recurses for each letter.
  constexpr std::size_t longest_frame = 4000;
  if (line.size() > longest_frame) return std::nullopt;
  std::smatch part;
  if (std::regex_match(line, part, symbolized))
    return dumped_frame(part[2].matched ? part[2] : part[4], part[1], part[3]);
  if (std::regex_match(line, part, exported)) return dumped_frame(part[1], part[2], "");
  if (std::regex_match(line, part, from_glibc))
    return dumped_frame(part[1], part[2], part[2].length() == 0 ? part[3].str() : "");
  return std::nullopt;
}

}  // namespace

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

std::vector<launch::Frame> take_stack_dump(std::string& printed) {
  const family::Phrases handlers = {"llvm::sys::", "SignalHandler", "llvm::report_fatal_error",
                                    "llvm_unreachable_internal", "HandleExit"};
  std::vector<launch::Frame> stack;
  std::istringstream lines(printed);
  printed.clear();
  constexpr std::size_t handler_frames = 2;
  bool has_left_handler = false;
  for (std::string line; std::getline(lines, line);) {
    std::optional<launch::Frame> frame = frame_in(line);
    if (!frame) {
      if (!line.starts_with("Stack dump without symbol names")) printed += line + '\n';
      continue;
    }
    // The handler has nameless frames of its own, down to the C library's return from a signal.
    const bool is_signal = frame->module.starts_with("libc.") && stack.size() <= handler_frames &&
                           !std::exchange(has_left_handler, true);
    if (is_signal || handlers.found_in(frame->symbol))
      stack.clear();
    else if (!frame->symbol.empty() || frame->offset != 0)
      stack.push_back(std::move(*frame));
  }
  return stack;
}

}  // namespace cldelta::worker
