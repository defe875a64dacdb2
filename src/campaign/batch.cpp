#include "campaign/batch.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <utility>

#include "campaign/stopwatch.h"
#include "case/source.h"
#include "lang/builtin_calls.h"
#include "oracle/limiters.h"
#include "process/cancellation.h"

namespace cldelta::campaign {
namespace {

bool fits_request(const generator::Features& features, const generator::Request& request) {
  return !generator::has_any(features, request.without) &&
         (request.wanted.empty() || generator::has_any(features, request.wanted));
}

std::vector<generator::Variant> make_variants(oracle::Oracle& oracle, const Batch& batch) {
  std::vector<generator::Variant> variants;
  for (const cases::Case& seed : batch.seeds) {
    oracle::Examined examined = oracle.examine(seed, *batch.device);
    generator::Features features = generator::features_of(examined.test);
    if (is_beyond_doubt(examined) && fits_request(features, batch.request))
      variants.push_back({.trials = {{std::move(examined.test), std::move(examined.run)}},
                          .parent = seed,
                          .features = std::move(features)});
  }
  generator::Request request = batch.request;
  if (!batch.device->limits.non_uniform_work_groups) request.without.emplace_back("uneven-groups");
  for (std::size_t made = 0; made < batch.size; ++made, request.index += batch.stride) {
    if (batch.cancellation->is_cancelled()) throw process::Cancelled();
    if (auto variant = generator::make_variant(*batch.pool, request))
      variants.push_back(std::move(*variant));
  }
  return variants;
}

/// Its trials as the device is to get them; none if a GPU cannot have them safely.
std::vector<oracle::Examined> trials_for(oracle::Oracle& oracle, const generator::Variant& variant,
                                         const device::Device& device) {
  std::vector<oracle::Examined> trials;
  for (const generator::Trial& trial : variant.trials) trials.push_back({trial.test, trial.run});
  if (hang_is_costly(device))
    trials = oracle::with_limiters(std::move(trials), {.target = device.target})
                 .value_or(std::vector<oracle::Examined>());
  // A device's own options can change which results are allowed, and its sub-groups can make a
  // seed's code invalid. Grown code suits any, so the oracle fits it without a build to ask.
  if (!device.options.empty() || lang::uses_sub_groups(variant.parent.program)) {
    for (oracle::Examined& trial : trials) trial = oracle.examine(trial.test, device);
    if (std::ranges::any_of(
            trials, [](const oracle::Examined& trial) { return trial.run.fault.has_value(); }))
      trials.clear();
  }
  return trials;
}

/// Variants to run, with all their trials in one list.
struct Prepared {
  std::vector<generator::Variant> variants;
  std::vector<oracle::Examined> examined;
};

Prepared prepared_variants(oracle::Oracle& oracle, const Batch& batch) {
  Prepared prepared;
  for (generator::Variant& variant : make_variants(oracle, batch)) {
    std::vector<oracle::Examined> trials = trials_for(oracle, variant, *batch.device);
    if (trials.empty()) continue;
    std::ranges::move(trials, std::back_inserter(prepared.examined));
    prepared.variants.push_back(std::move(variant));
  }
  return prepared;
}

/// Each input is a variant of its own, without steps. No limiter is added to the source.
Prepared prepared_inputs(std::vector<ExaminedInput> inputs) {
  Prepared prepared;
  for (ExaminedInput& input : inputs) {
    const cases::Case& test = input.examined.test;
    prepared.variants.push_back(
        {.trials = {{test}},
         .parent = {.name = input.changes.empty()
                                ? test.name
                                : test.name + " with " + boost::join(input.changes, "; ")},
         .features = generator::features_of(test)});
    prepared.examined.push_back(std::move(input.examined));
  }
  return prepared;
}

}  // namespace

BatchResult run_batch(oracle::Oracle& oracle, const Batch& batch) {
  const device::Device& device = *batch.device;
  const Stopwatch stopwatch;
  BatchResult done;
  if (batch.inputs)
    done.round =
        examine_round(*batch.inputs, [&](const cases::Case& test, reference::Settings settings) {
          return oracle.examine(test, device, std::move(settings));
        });
  auto [variants, examined] = batch.inputs ? prepared_inputs(std::exchange(done.round.valid, {}))
                                           : prepared_variants(oracle, batch);
  done.generating_seconds = stopwatch.seconds();

  std::vector<const oracle::Examined*> all;
  for (const oracle::Examined& one : examined) all.push_back(&one);
  const std::chrono::milliseconds timeout = std::min(oracle.settings().timeout, batch.timeout);
  std::vector<oracle::DeviceResult> results =
      oracle.run_batch(all, device, {.hasty = true, .timeout = timeout});

  const auto has_died = [](const oracle::DeviceResult& result) {
    return blames_device(result.verdict) && !result.outcome.ok() && !result.seen_once;
  };
  if (!results.empty() && std::all_of(results.begin(), results.end(), has_died) &&
      !oracle.is_left_alone(device) && !oracle.is_working(device))
    for (oracle::DeviceResult& result : results)
      result = {.device = device.id,
                .verdict = oracle::Verdict::undecided,
                .message = "even a trivial kernel fails",
                .obstacle = oracle::Obstacle::no_worker};

  auto first = results.begin();
  for (generator::Variant& variant : variants) {
    const auto end = first + variant.trials.size();
    const auto gravest = std::max_element(first, end, [](const auto& a, const auto& b) {
      return std::pair(a.seen_once, a.verdict) < std::pair(b.seen_once, b.verdict);
    });
    const std::uint64_t hash = std::hash<std::string>()(cases::source_of(variant.trials[0].test));
    std::vector<double> seconds;
    for (auto result = first; result != end; ++result) seconds.push_back(result->outcome.seconds);
    done.tests.push_back({std::make_shared<const generator::Variant>(std::move(variant)),
                          static_cast<std::size_t>(gravest - first), std::move(*gravest), hash,
                          std::move(seconds)});
    if (Test& test = done.tests.back(); blames_device(test.result.verdict))
      test.failed = test.result.examined_again
                        ? *test.result.examined_again
                        : examined[static_cast<std::size_t>(gravest - results.begin())];
    first = end;
  }
  return done;
}

}  // namespace cldelta::campaign
