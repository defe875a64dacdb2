#include "campaign/plan.h"

#include <algorithm>
#include <tuple>

namespace cldelta::campaign {
namespace {

using oracle::Verdict;

/// Below this novelty, a failure is likelier to be a known bug than a new one.
constexpr double familiar = 0.05;

/// Once it is, nothing is rationed.
bool is_testing_over(const Situation& state) {
  return state.tests >= state.tests_wanted ||
         std::all_of(state.devices.begin(), state.devices.end(),
                     [](const Situation::Device& device) { return device.is_left_alone; });
}

/// To confirm a hang takes five timeouts, and most turn out to be a slow compiler. So hangs are
/// taken up one at a time, and get a tenth as much time as testing. The first waits until testing
/// has had the time of three confirmations.
bool can_afford(const Situation& state, Verdict verdict) {
  if (verdict != Verdict::hang || is_testing_over(state)) return true;
  const double confirmation = 5 * state.timeout;
  return state.hangs_underway == 0 &&
         10 * state.time.on_hangs + 3 * confirmation <= state.time.testing;
}

/// There is at most one, since no other begins meanwhile.
const Situation::Entry* stopped_reduction(const Situation& state) {
  const auto stopped = std::ranges::find_if(
      state.entries, [](const Situation::Entry& entry) { return entry.stopped_with.has_value(); });
  return stopped == state.entries.end() ? nullptr : &*stopped;
}

/// What is left of the reductions' turn, or a whole one if testing had no use for its own.
double next_slice(const Situation& state) {
  const double left = slice_seconds - state.reducing_since_tests;
  return left > 0 ? left : slice_seconds;
}

/// On the device that has had the least time, so that a slow one does not hold back a fast one.
std::optional<Action> tests_to_run(const Situation& state) {
  const std::uint64_t begun = state.tests + state.tests_underway;
  std::optional<std::size_t> chosen;
  for (std::size_t at = 0; at < state.devices.size(); ++at) {
    const Situation::Device& device = state.devices[at];
    if (device.is_left_alone || state.now < device.paused_until) continue;
    if (!chosen || device.load < state.devices[*chosen].load) chosen = at;
  }
  if (!chosen || begun >= state.tests_wanted) return std::nullopt;
  // Near the end, no one device takes all that is left.
  RunTests tests{*chosen, (state.tests_wanted - begun - 1) / state.devices.size() + 1};
  if (const double each = state.devices[*chosen].seconds_per_test;
      stopped_reduction(state) && each > 0)
    tests.most = std::min(tests.most, static_cast<std::uint64_t>(slice_seconds / each) + 1);
  return tests;
}

/// Whether it may wait for a reduction. Those that are less novel do not stand in its way.
bool has_room(const Situation& state, const Situation::Suspect& suspect) {
  constexpr std::size_t most_unreduced_of_a_kind = 100;
  constexpr std::size_t most_ahead_of_a_kind = 8;
  std::size_t waiting = 0;
  std::size_t ahead = 0;
  for (const Situation::Entry& entry : state.entries) {
    if (entry.reductions > 0 || entry.kind != suspect.kind) continue;
    ++waiting;
    ahead += entry.novelty >= suspect.novelty;
  }
  return waiting < most_unreduced_of_a_kind && (!state.reduces || ahead < most_ahead_of_a_kind);
}

enum class SuspectKinds : std::uint8_t { new_only, all };

/// New kinds come first, then the most novel. Of two hangs the smaller does, since a large kernel,
/// or one with a large array, is likelier to be slow to compile than to hang.
std::optional<Action> suspect_to_confirm(const Situation& state, SuspectKinds kinds) {
  const auto rank = [](const Situation::Suspect& suspect) {
    const bool is_hang = suspect.kind.verdict == Verdict::hang;
    return std::tuple(suspect.entries_of_its_kind > 0, -suspect.novelty,
                      is_hang && suspect.has_large_array, is_hang ? suspect.source_size : 0);
  };
  std::optional<std::size_t> chosen;
  for (std::size_t at = 0; at < state.suspects.size(); ++at) {
    const Situation::Suspect& suspect = state.suspects[at];
    if (!can_afford(state, suspect.kind.verdict)) continue;
    if (suspect.entries_of_its_kind == 0 ? suspect.is_kind_being_confirmed
                                         : kinds == SuspectKinds::new_only)
      continue;
    // While the first of a kind is being reduced, its triggers are worth waiting for.
    if (suspect.is_only_entry_being_reduced) continue;
    if (suspect.novelty >= familiar && !has_room(state, suspect)) continue;
    if (!chosen || rank(suspect) < rank(state.suspects[*chosen])) chosen = at;
  }
  if (!chosen) return std::nullopt;
  return Confirm{*chosen, has_room(state, state.suspects[*chosen])};
}

/// A failure that is likely known, or one whose reduction has run out of time before.
bool is_long_shot(const Situation::Entry& entry) {
  return entry.novelty < familiar || entry.reductions > 0;
}

/// A first try gets the time of some hundred builds, so that one stubborn case does not keep the
/// others waiting.
double seconds_to_reduce(const Situation& state, const Situation::Entry& entry) {
  constexpr double most_seconds = 150;
  if (is_testing_over(state)) return most_seconds;
  const double first = std::max(500 * state.devices[*entry.device].seconds_per_test, 15.0);
  return std::min(entry.reductions == 0 ? first : 3 * first, most_seconds);
}

/// Hangs and second tries come last. Otherwise each device's wrong results, and its other failures,
/// get equal time, so that a run of new crashes does not keep wrong code waiting. Among those, bugs
/// that are surely new come first, then the least familiar. Long shots wait while reduction has had
/// over a fifth of the time.
std::optional<Action> entry_to_reduce(const Situation& state) {
  if (!state.reduces) return std::nullopt;
  if (const Situation::Entry* stopped = stopped_reduction(state))
    return Resume{stopped->id, next_slice(state)};
  const bool allows_long_shots =
      is_testing_over(state) ||
      4 * state.time.reducing <= state.time.generating + state.time.testing + state.time.confirming;
  const auto rank = [&](const Situation::Entry& entry) {
    const Situation::Device& device = state.devices[*entry.device];
    return std::tuple(entry.reductions, entry.kind.verdict == Verdict::hang,
                      entry.kind.verdict == Verdict::wrong_result
                          ? device.seconds_reducing_wrong_results
                          : device.seconds_reducing_others,
                      !entry.is_finding, -entry.novelty, entry.tokens);
  };
  const Situation::Entry* chosen = nullptr;
  for (const Situation::Entry& entry : state.entries) {
    if (entry.reductions >= most_reductions || entry.is_being_reduced || entry.is_put_off) continue;
    if (!entry.device || state.devices[*entry.device].is_left_alone) continue;
    if (!can_afford(state, entry.kind.verdict) || (is_long_shot(entry) && !allows_long_shots))
      continue;
    if (!chosen || rank(entry) < rank(*chosen)) chosen = &entry;
  }
  if (!chosen) return std::nullopt;
  const double full_time = seconds_to_reduce(state, *chosen);
  // A second is left for saving the result, and one job leaves half of the rest to the tests.
  const bool is_sliced = state.jobs == 1 && !is_testing_over(state);
  const double seconds = state.seconds_left
                             ? std::min(full_time, (*state.seconds_left - 1) / (is_sliced ? 2 : 1))
                             : full_time;
  if (seconds < least_reduction_seconds) return std::nullopt;
  return Reduce{chosen->id, *chosen->device, seconds, seconds == full_time,
                is_sliced ? std::optional(next_slice(state)) : std::nullopt};
}

/// Reduction gets at most half of the jobs, or of one job's time.
bool is_reductions_turn(const Situation& state) {
  // One that the end of the run cuts off has gained nothing.
  if (const Situation::Entry* stopped = stopped_reduction(state);
      stopped && state.seconds_left && *state.seconds_left < *stopped->stopped_with + slice_seconds)
    return true;
  if (state.jobs == 1)
    return state.reducing_since_tests < slice_seconds &&
           state.time.reducing <= state.time.generating + state.time.testing;
  return std::count_if(state.entries.begin(), state.entries.end(),
                       [](const Situation::Entry& entry) { return entry.is_being_reduced; }) <
         state.jobs / 2;
}

/// Confirmation gets a third of the time that reduction leaves.
bool is_confirmations_turn(const Situation& state) {
  return state.time.confirming <= (state.time.generating + state.time.testing) / 2;
}

}  // namespace

/// A new kind of failure is confirmed at once. Reduction and confirmation then get their shares,
/// and testing the rest. What testing has no use for, they may have too.
Action next_action(const Situation& state) {
  if (state.jobs_underway >= state.jobs) return Wait{};
  std::optional<Action> action = suspect_to_confirm(state, SuspectKinds::new_only);
  if (!action && is_reductions_turn(state)) action = entry_to_reduce(state);
  if (!action && is_confirmations_turn(state))
    action = suspect_to_confirm(state, SuspectKinds::all);
  if (!action) action = tests_to_run(state);
  if (!action) action = entry_to_reduce(state);
  if (!action) action = suspect_to_confirm(state, SuspectKinds::all);
  if (action) return *action;
  if (state.jobs_underway == 0 && is_testing_over(state)) return Finish{};
  return Wait{};
}

}  // namespace cldelta::campaign
