#include "campaign/triage.h"

#include <boost/algorithm/string/join.hpp>
#include <functional>

#include "bisect/bisect.h"
#include "campaign/stopwatch.h"
#include "case/load.h"
#include "case/source.h"
#include "finding/ir_test.h"
#include "finding/reproducer_check.h"
#include "process/cancellation.h"
#include "reducer/trigger.h"

namespace cldelta::campaign {
namespace {

/// Runs until the failure shows, three times at most, since it may come only at times.
oracle::Confirmation confirm_patiently(oracle::Oracle& oracle, const cases::Case& test,
                                       const device::Device& device,
                                       const oracle::DeviceResult& seen) {
  oracle::Confirmation confirmation = oracle.confirm(test, device, seen);
  if (confirmation.failures == 0 && is_right(confirmation.result.verdict) &&
      seen.verdict != oracle::Verdict::hang) {
    confirmation = oracle.confirm(test, device, seen, 2);
    ++confirmation.runs;
  }
  return confirmation;
}

/// With the [expect] table that its finding will have, so that messages give that file's lines.
cases::Case as_reported(oracle::Oracle& oracle, const reducer::Failure& failure) {
  oracle::Examined examined = oracle.examine(failure.examined.test, *failure.device);
  if (is_beyond_doubt(examined)) oracle::set_expect(examined.test, examined.run);
  return std::move(examined.test);
}

std::string origin_text(const Origin& origin) {
  if (!origin.variant) return "the reduction of another finding";
  std::vector<std::string> parts = {origin.variant->parent.name};
  for (const generator::Step& step : origin.variant->steps) parts.emplace_back(step.mutation);
  return boost::join(parts, " + ");
}

/// An edited kernel may hang, and there may be dozens of bugs to try.
constexpr double most_seconds_to_explain = 20;

/// The first of the bugs whose triggers account for the failure.
std::optional<std::string> explaining_bug(oracle::Oracle& oracle, const reducer::Failure& failure,
                                          std::span<const KnownBug> known) {
  const Stopwatch stopwatch;
  for (const KnownBug& bug : known) {
    if (reducer::explains(
            oracle, bug.triggers, failure,
            {.budget = as_milliseconds(most_seconds_to_explain - stopwatch.seconds())}))
      return bug.id;
  }
  return std::nullopt;
}

/// A reader sees only the smallest form of a bug, so another gets no more than tells it apart.
/// `with_share` gives the settings with that share of the time that is left.
void add_cause(oracle::Oracle& oracle, const ReductionTask& task,
               const reducer::Reduction& reduction, const reducer::Failure& original,
               finding::Finding& found,
               const std::function<reducer::Settings(double)>& with_share) {
  const auto smaller_twin = [&] {
    const std::optional<Lookalikes::Match> twin = task.lookalikes.find(evidence_of(found));
    return twin && twin->tokens <= found.tokens_after ? twin : std::nullopt;
  };
  if (const auto twin = smaller_twin();
      twin && twin->resemblance == finding::Resemblance::signature)
    return;
  const auto wants_ir = [&](const finding::Cause& cause) {
    found.cause = cause;
    return !smaller_twin();
  };
  found.cause = bisect::find_cause(oracle, reduction, original, {with_share(0.9), wants_ir});
  if (smaller_twin()) return;
  const device::Device& device = *task.device;
  if (const auto named =
          task.known_cases->recognize(oracle, {&device, evidence_of(found)}, with_share(1)))
    found.known_as = named->name();
  found.ir_test = finding::ir_test_for(oracle, reduction.reduced.examined.test, device,
                                       reduction.reduced.result,
                                       std::min(*with_share(1).budget, finding::ir_patience));
  try_reproducer(oracle, device, found);
}

}  // namespace

Origin origin_of(const generator::Variant& variant, std::size_t trial) {
  generator::Variant kept{.parent = {.name = variant.parent.name}, .features = variant.features};
  // Each step has its own copy of the buffers.
  const bool can_replay = !generator::has_all(variant.features, {"large-buffer"});
  if (can_replay) {
    kept.trials = {{variant.trials.at(trial).test}};
    kept.parent = variant.parent;
    kept.steps = variant.steps;
  } else {
    for (const generator::Step& step : variant.steps) kept.steps.push_back({step.mutation});
  }
  return {std::make_shared<const generator::Variant>(std::move(kept)), can_replay};
}

Triaged recognize(oracle::Oracle& oracle, const Suspect& suspect, std::span<const KnownBug> known,
                  const corpus::KnownCases& known_cases) {
  const reducer::Failure& failure = suspect.failure;
  Triaged triaged{.same_as = explaining_bug(oracle, failure, known), .origin = suspect.origin};
  if (triaged.same_as) return triaged;
  corpus::Sighting sighting =
      corpus::sighting_of(failure.examined.test, *failure.device, failure.result);
  sighting.failure = [&]() -> const reducer::Failure& { return failure; };
  for (const KnownBug& bug : known) sighting.ruled_out.insert(bug.name);
  if (const auto named = known_cases.recognize(
          oracle, sighting, {.budget = as_milliseconds(most_seconds_to_explain)})) {
    triaged.known_case = named->as_finding();
    triaged.is_known_case_reduced = named->known->is_reduced;
    triaged.known_case->origin = origin_text(suspect.origin);
    triaged.known_case->notes.emplace_back(
        "The case is the known one. The kernel that met the bug was not reduced.");
  }
  return triaged;
}

Triaged triage(oracle::Oracle& oracle, const Suspect& suspect, std::span<const KnownBug> known,
               const corpus::KnownCases& known_cases) {
  const reducer::Failure& failure = suspect.failure;
  const device::Device& device = *failure.device;
  Triaged triaged = recognize(oracle, suspect, known, known_cases);
  if (triaged.same_as || triaged.known_case) return triaged;

  oracle::Confirmation confirmation =
      confirm_patiently(oracle, as_reported(oracle, failure), device, failure.result);
  if (const auto& build = failure.result.shared_build;
      build && is_right(confirmation.result.verdict)) {
    if (const auto whole = with_neighbours(failure.examined.test, *build, device.target))
      confirmation = oracle.confirm(*whole, device, failure.result);
    triaged.origin = {};
  }
  // Alone, a kernel may meet another bug than it did among others; that one is as real.
  if (!blames_device(confirmation.result.verdict) || !is_beyond_doubt(confirmation.examined) ||
      confirmation.result.seen_once)
    return {};
  if (confirmation.failures == 0)
    confirmation = oracle.confirm(confirmation.examined.test, device, confirmation.result);
  if (confirmation.failures == 0) return {};

  finding::Finding& found = triaged.confirmed.emplace(
      finding::make_finding(confirmation.examined, confirmation.result, &device));
  found.failures = confirmation.failures;
  found.runs = confirmation.runs;
  found.origin = origin_text(suspect.origin);
  found.tokens_before = found.tokens_after =
      cases::count_tokens(confirmation.examined.test, device.target);
  found.notes.emplace_back("The kernel is not reduced yet.");
  return triaged;
}

Reduced reduce_entry(oracle::Oracle& oracle, const ReductionTask& task) {
  const Stopwatch stopwatch;
  const auto seconds_worked = [&] {
    const double yielded = task.settings.yield ? task.settings.yield().count() / 1e3 : 0;
    return stopwatch.seconds() - yielded;
  };
  const device::Device& device = *task.device;
  const finding::Finding& before = task.finding;
  const oracle::DeviceResult seen{.verdict = before.verdict, .signature = before.signature};
  const cases::Case test = cases::parse_case(before.case_text, "reduced.cl", device.target);

  reducer::Failure original{oracle.examine(test, device), &device};
  original.result = oracle.run(original.examined, device, {.hasty = true});
  if (original.result.seen_once) return {.is_interrupted = true};
  if (!same_failure(original.result, seen)) {
    oracle::Confirmation confirmation = confirm_patiently(oracle, test, device, seen);
    if (confirmation.failures == 0)
      return {.is_interrupted = confirmation.result.obstacle == oracle::Obstacle::no_worker ||
                                confirmation.result.seen_once || oracle.is_left_alone(device)};
    original.result = std::move(confirmation.result);
  }
  if (auto id = explaining_bug(oracle, original, task.known)) return {.same_as = std::move(id)};

  reducer::Settings settings = task.settings;
  const auto time_left = [&](double share) {
    const double seconds = (task.settings.budget->count() / 1e3 - seconds_worked()) * share;
    return as_milliseconds(std::max(seconds, 0.5));
  };
  settings.budget = time_left(0.25);
  if (const auto& variant = task.origin.variant;
      variant && task.origin.can_replay && !variant->steps.empty())
    original = reducer::without_needless_steps(oracle, original, *variant, /*trial=*/0, settings);
  settings.budget = time_left(0.75);
  const reducer::Reduction reduction = reducer::reduce(oracle, original, settings);
  std::vector<Suspect> others;
  for (const reducer::Failure& other : reduction.others) others.push_back({other});
  if (reduction.failures == 0)
    return {.is_interrupted = reduction.runs == 0 || oracle.is_left_alone(device),
            .others = std::move(others)};

  const reducer::Failure& reduced = reduction.reduced;
  Reduced result{.finding = finding::make_finding(reduced.examined, reduced.result, &device),
                 .is_final = reduction.ending == reducer::Ending::finished ||
                             (task.is_last_try && reduction.ending == reducer::Ending::out_of_time),
                 .others = std::move(others)};
  finding::Finding& found = *result.finding;
  found.failures = reduction.failures;
  found.runs = reduction.runs;
  found.origin = before.origin;
  found.tokens_before = before.tokens_before;
  found.tokens_after = reduction.tokens_after;
  found.notes.insert(found.notes.end(), reduction.notes.begin(), reduction.notes.end());
  if (!result.is_final) return result;

  try {
    finding::call_witnesses(oracle, reduced.examined.test, task.witnesses, device, reduced.result,
                            found);
    settings.budget = time_left(0.6);
    found.triggers = reducer::find_triggers(oracle, reduction, &original, settings);
    add_cause(oracle, task, reduction, original, found, [&](double share) {
      settings.budget = time_left(share);
      return settings;
    });
    result.is_final = !settings.cancellation->is_cancelled() && !oracle.is_left_alone(device);
  } catch (const process::Cancelled&) {
    result.is_final = false;
  }
  return result;
}

}  // namespace cldelta::campaign
