#include "oracle/printed.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "lang/builtin_calls.h"

namespace cldelta::oracle {
namespace {

using reference::Agreement;

std::string text_of_line(const cases::PrintedLine& line) {
  std::string text;
  for (const cases::PrintedPiece& piece : line) text += piece.text;
  return text;
}

std::vector<std::string> lines_in_order(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(std::move(line));
  return lines;
}

reference::Judgement judge_against(cases::Printout expected, std::string_view actual) {
  reference::Run run;
  run.printout = std::move(expected);
  return reference::judge_printed(run, actual);
}

bool is_allowed_as(const cases::PrintedLine& expected, const std::string& line) {
  return text_of_line(expected) == line ||
         judge_against({.work_items = {{expected}}}, line + '\n').agreement != Agreement::wrong;
}

PrintedMismatch first_mismatch_in_order(const std::vector<cases::PrintedLine>& expected,
                                        const std::vector<std::string>& actual) {
  std::size_t at = 0;
  while (at < expected.size() && at < actual.size() && is_allowed_as(expected[at], actual[at]))
    ++at;
  return {at < expected.size() ? std::optional(text_of_line(expected[at])) : std::nullopt,
          at < actual.size() ? std::optional(actual[at]) : std::nullopt};
}

PrintedMismatch first_printed_mismatch(const cases::Printout& expected, const std::string& text) {
  const std::vector<std::string> actual = lines_in_order(text);
  if (expected.work_items.size() == 1)
    return first_mismatch_in_order(expected.work_items.front(), actual);
  std::multiset<std::string> unpaired(actual.begin(), actual.end());
  std::vector<const cases::PrintedLine*> inexact;
  for (const auto& lines : expected.work_items)
    for (const cases::PrintedLine& line : lines)
      if (unpaired.extract(text_of_line(line)).empty()) inexact.push_back(&line);
  PrintedMismatch mismatch;
  for (const cases::PrintedLine* line : inexact) {
    const auto partner = std::ranges::find_if(
        unpaired, [&](const std::string& printed) { return is_allowed_as(*line, printed); });
    if (partner == unpaired.end()) {
      mismatch.expected = text_of_line(*line);
      break;
    }
    unpaired.erase(partner);
  }
  if (!unpaired.empty()) mismatch.actual = *unpaired.begin();
  return mismatch;
}

/// A driver may keep each call's arguments rather than its text, and one call may print a single
/// character.
bool may_overflow(const cases::Printout& expected, std::uint64_t buffer) {
  constexpr std::uint64_t bytes_for_a_character = 32;
  return buffer != 0 && nominal_text(expected).size() * bytes_for_a_character > buffer;
}

PrintedJudgement not_compared(const cases::Printout& expected, const std::string& why) {
  PrintedJudgement printed;
  for (const auto& lines : expected.work_items) printed.judgement.outputs += lines.size();
  printed.judgement.message = "the printed text is not compared: " + why;
  return printed;
}

}  // namespace

PrintedJudgement judge_text(const Examined& examined, const device::Device& device,
                            const launch::Outcome& outcome) {
  const cases::Case& test = examined.test;
  const bool has_reference = examined.run.status == reference::Status::ran;
  if (!has_reference && !test.expected_printout) return {};
  const cases::Printout& expected = has_reference ? examined.run.printout : *test.expected_printout;
  // What a driver says of its own accord is no result.
  if (expected.work_items.empty() &&
      (outcome.printed.value_or("").empty() || !calls_printf(test.program)))
    return {};
  if (!outcome.printed)
    return not_compared(expected, device.id == recorded_device_id
                                      ? "capture does not record it"
                                      : "the device's worker is too old to send it");
  if (outcome.printed_is_cut)
    return not_compared(expected,
                        fmt::format("it is longer than {} bytes", launch::most_printed_bytes));

  PrintedJudgement printed{has_reference ? reference::judge_printed(examined.run, *outcome.printed)
                                         : judge_against(expected, *outcome.printed)};
  const Agreement agreement = printed.judgement.agreement;
  if (agreement == Agreement::equal || agreement == Agreement::permitted) return printed;
  if (may_overflow(expected, device.limits.printf_buffer))
    return not_compared(expected, fmt::format("it may overflow the device's buffer of {} bytes",
                                              device.limits.printf_buffer));
  printed.mismatch = first_printed_mismatch(expected, *outcome.printed);
  return printed;
}

std::optional<std::string> printed_contradiction(const cases::Case& test,
                                                 const reference::Run& run) {
  if (!test.expected_printout || !test.expected_printout->obstacle.empty() || test.only_builds())
    return std::nullopt;
  const std::string claimed = nominal_text(*test.expected_printout);
  if (judge_against(run.printout, claimed).agreement != Agreement::wrong ||
      judge_against(*test.expected_printout, nominal_text(run.printout)).agreement !=
          Agreement::wrong)
    return std::nullopt;
  const PrintedMismatch mismatch = first_printed_mismatch(run.printout, claimed);
  const auto shown = [](const std::optional<std::string>& line) {
    return line ? fmt::format("{:?}", *line) : "no such line";
  };
  return fmt::format("[expect] has {} as printed text, but the reference prints {}",
                     shown(mismatch.actual), shown(mismatch.expected));
}

bool calls_printf(const lang::Program& program) {
  return std::ranges::any_of(program.declarations, [](const lang::NodePtr& declaration) {
    return lang::contains(*declaration, [](const lang::Node& node) {
      return lang::is_call_of(node, lang::Operation::printf);
    });
  });
}

std::string nominal_text(const cases::Printout& printout) {
  std::string text;
  for (const auto& lines : printout.work_items)
    for (const cases::PrintedLine& line : lines) text += text_of_line(line) + '\n';
  return text;
}

std::vector<std::string> sorted_lines(const std::string& text) {
  std::vector<std::string> lines = lines_in_order(text);
  std::ranges::sort(lines);
  return lines;
}

}  // namespace cldelta::oracle
