#include <algorithm>
#include <charconv>

#include "case/arguments.h"
#include "case/source.h"
#include "device/select.h"
#include "family/phrases.h"
#include "oracle/driver_log.h"
#include "oracle/limits.h"
#include "oracle/state.h"

namespace cldelta::oracle {
namespace {

std::optional<reference::FaultKind> kind_of_complaint(std::string_view line) {
  using enum reference::FaultKind;
  if (std::isspace(static_cast<unsigned char>(line[0]))) return std::nullopt;
  const std::pair<family::Phrases, reference::FaultKind> complaints[] = {
      {{"data race"}, data_race},
      {{"uninitialized"}, uninitialized},
      {{"divergence"}, barrier_divergence},
      {{"unaligned", "misaligned"}, misaligned},
      {{"invalid read", "invalid write", "exceeds static array"}, out_of_bounds}};
  for (const auto& [phrases, kind] : complaints)
    if (phrases.found_in_any_case(line)) return kind;
  return std::nullopt;
}

std::optional<reference::Fault> first_complaint(
    std::string_view diagnostics, const std::vector<reference::FaultKind>& overlooked) {
  std::optional<reference::Fault> fault;
  for (const std::string_view line : lines_of(diagnostics)) {
    if (const auto kind = kind_of_complaint(line)) {
      if (fault) break;
      if (std::find(overlooked.begin(), overlooked.end(), *kind) == overlooked.end())
        fault = {.kind = *kind, .message = "Oclgrind reports: " + std::string(line)};
    } else if (const std::size_t at = line.find("At line "); fault && at != line.npos) {
      std::from_chars(line.data() + at + 8, line.data() + line.size(), fault->line);
      fault->message = "line " + std::to_string(fault->line) + ": " + fault->message;
      break;
    }
  }
  return fault;
}

}  // namespace

bool Oracle::needs_second_opinion(const Examined& examined) {
  return examined.run.status != reference::Status::ran && !examined.run.fault &&
         !examined.test.rejection && !examined.missing_feature && !examined.test.only_builds() &&
         !examined.test.is_sequence();
}

Oracle::SecondOpinion Oracle::second_opinion(const Examined& examined) {
  // Oclgrind is far slower than the reference, so it would not finish what the reference did not.
  constexpr std::uint64_t most_steps = 50'000'000;
  return examined.run.steps < most_steps ? ask_oclgrind(examined.test) : SecondOpinion{};
}

Oracle::SecondOpinion Oracle::ask_oclgrind(const cases::Case& test) {
  State& state = *state_;
  std::call_once(state.looked_for_oclgrind,
                 [&] { state.oclgrind = device::find_oclgrind_checker(state.pool); });
  if (!state.oclgrind || test.rejection || unmet_need(test, *state.oclgrind)) return {};

  const device::Request request{
      .source = cases::source_of(test),
      .options = test.options,
      .launches = {cases::standalone_launch(test)},
      .build_timeout = state.settings.timeout,
      .launch_timeout = state.settings.timeout,
      // What it takes for uninitialized depends on what it has run before.
      .fresh_worker = true};
  const std::string text = request.options + '\n' + request.source;
  for (const std::scoped_lock lock(state.mutex);
       const State::Opinion& known : state.recent_opinions)
    if (known.text == text && known.launch == request.launches.front()) return known.opinion;

  const launch::Outcome outcome = state.pool.run(*state.oclgrind, request).launches.front();
  SecondOpinion opinion{.fault = first_complaint(outcome.diagnostics, state.settings.overlooked)};
  opinion.checked = opinion.fault || (outcome.ok() && last_words(outcome.diagnostics).empty());

  const std::scoped_lock lock(state.mutex);
  state.recent_opinions.push_back({text, request.launches.front(), opinion});
  if (state.recent_opinions.size() > 2 * state.pool.jobs()) state.recent_opinions.pop_front();
  return opinion;
}

}  // namespace cldelta::oracle
