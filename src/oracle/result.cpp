#include "oracle/result.h"

#include <fmt/core.h>

#include <boost/algorithm/string/join.hpp>

#include "oracle/driver_log.h"

namespace cldelta::oracle {
namespace {

std::string_view words_for(Obstacle obstacle) {
  switch (obstacle) {
    case Obstacle::no_worker: return "no worker";
    case Obstacle::sandbox: return "sandbox";
    case Obstacle::out_of_memory: return "out of memory";
    case Obstacle::left_alone: return "left alone";
    case Obstacle::unchecked: return "unchecked";
    case Obstacle::unjudged: return "beyond the reference";
    case Obstacle::open_results: return "open results";
    case Obstacle::contradiction: return "contradiction";
    case Obstacle::crashes_clang: return "crashes Clang";
    case Obstacle::accepts_ill_formed: return "accepts ill-formed source";
  }
  return {};
}

}  // namespace

Signature signature_of(reference::FaultKind kind) { return Signature(name_of(kind)); }

Signature reported_signature(const DeviceResult& result) {
  const std::string_view text =
      result.obstacle ? words_for(*result.obstacle) : std::string_view(result.signature.text());
  if (!result.withheld) return Signature(text);
  return Signature(
      fmt::format("{}{}{}", name_of(*result.withheld), text.empty() ? "" : ": ", text));
}

std::string with_detail(std::string_view message, std::string_view detail) {
  return fmt::format("{}{}{}", message, message.empty() || detail.empty() ? "" : "\n", detail);
}

bool same_failure(const DeviceResult& a, const DeviceResult& b) {
  return a.verdict == b.verdict && a.signature == b.signature && a.obstacle == b.obstacle &&
         a.withheld == b.withheld &&
         (a.verdict != Verdict::undecided || a.is_suspect == b.is_suspect);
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
                        : fmt::format("#{} {}+{:#x}{}{}", i, frame.module, frame.offset,
                                      frame.symbol.empty() ? "" : " ",
                                      frame.symbol.substr(0, 200)));
  }
  return boost::join(lines, "\n");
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
