#include "oracle/result.h"

#include <fmt/core.h>

#include "oracle/text.h"

namespace cldelta::oracle {

bool same_failure(const DeviceResult& a, const DeviceResult& b) {
  return a.verdict == b.verdict && a.signature == b.signature;
}

std::string log_of(const DeviceResult& result) {
  constexpr std::size_t most_lines = 30;
  constexpr std::size_t most_frames = 16;
  const launch::Outcome& outcome = result.outcome;
  std::vector<std::string> lines;
  const auto add = [&](std::span<const std::string_view> some) {
    for (const std::string_view line : some) lines.emplace_back(line.substr(0, 400));
  };
  // A log opens with its first error, and a dying driver's last words matter most.
  const std::vector<std::string_view> log = lines_of(outcome.log);
  add(std::span(log).first(std::min(log.size(), most_lines)));
  const std::vector<std::string_view> words = lines_of(outcome.diagnostics);
  add(std::span(words).last(std::min(words.size(), most_lines)));
  for (std::size_t i = 0; i < std::min(outcome.crash.stack.size(), most_frames); ++i) {
    const launch::Frame& frame = outcome.crash.stack[i];
    lines.push_back(frame.module.empty()
                        ? fmt::format("#{} generated code", i)
                        : join({fmt::format("#{} {}+{:#x}", i, frame.module, frame.offset),
                                frame.symbol.substr(0, 200)},
                               " "));
  }
  return join(lines, "\n");
}

void excuse_kernel(CaseResult& result, const std::string& why) {
  if (result.verdict != Verdict::invalid) return;
  result.verdict = Verdict::undecided;
  result.fault.reset();
  result.notes.push_back(why);
  for (DeviceResult& device : result.devices) {
    if (device.verdict == Verdict::invalid) {
      device.verdict = Verdict::undecided;
      device.message.resize(std::min(device.message.size(), device.message.find('\n')));
    }
    result.verdict = std::max(result.verdict, device.verdict);
  }
}

}  // namespace cldelta::oracle
