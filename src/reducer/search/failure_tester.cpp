#include "reducer/search/failure_tester.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "case/data.h"
#include "case/source.h"
#include "lang/program.h"
#include "oracle/counted_loops.h"
#include "oracle/limiters.h"

namespace cldelta::reducer {
namespace {

using oracle::Verdict;

constexpr unsigned most_repeats = 30;
constexpr double tolerated_misses = 0.05;
/// While a hang is reduced, a candidate is given up on after this share of the usual time.
constexpr int haste = 6;
constexpr std::chrono::milliseconds least_timeout(3000);

std::string without_digits(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isdigit(c); });
  return text;
}

/// The inexact operation that the first difference is put down to.
std::string permitting_operation(const cases::Case& test, const oracle::DeviceResult& result) {
  std::string name;
  if (result.judgement.differences.empty()) return name;
  lang::walk(test.program, [&](const lang::Node& node) {
    if (node.id == result.judgement.differences.front().origin && node.is<lang::BuiltinCall>())
      name = node.as<lang::BuiltinCall>().name;
  });
  return name;
}

}  // namespace

FailureTester::FailureTester(oracle::Oracle& oracle, const Failure& failure,
                             const Deadline& deadline)
    : oracle_(oracle), failure_(failure), deadline_(deadline) {}

reference::Settings FailureTester::reference_settings() const {
  lang::Target target = failure_.device ? failure_.device->target : lang::Target{};
  target.address_bits = failure_.examined.test.rejection
                            ? target.address_bits
                            : failure_.examined.test.program.address_bits;
  reference::Settings settings = oracle_.reference_settings(std::move(target));
  settings.cancellation = deadline_.cancellation();
  // The oracle examines a candidate again if the device gives it other sub-groups.
  settings.sub_groups = failure_.examined.run.sub_groups;
  return settings;
}

oracle::Examined FailureTester::examine(cases::Case test,
                                        const reference::Settings& settings) const {
  deadline_.check();
  // The oracle parses the case again, which only the device's own options and macros call for.
  if (failure_.device && (!failure_.device->options.empty() || !test.open_macros.empty()))
    return oracle_.examine(test, *failure_.device, settings);
  return oracle::examine(std::move(test), settings);
}

FailureTester::OpenLoops FailureTester::choose_for_open_loops() {
  // A GPU's hang is reduced only at the user's word, and a limiter would end it.
  const bool is_hung_launch = failure_.result.verdict == Verdict::hang &&
                              failure_.result.outcome.phase != launch::Phase::build;
  if (!failure_.device || !hang_is_costly(*failure_.device) || is_hung_launch)
    return OpenLoops::run;
  if (oracle::uncounted_loops(failure_.examined.test).empty()) return OpenLoops::limit;
  const auto limited = oracle::with_limiters(failure_.examined, reference_settings());
  if (limited && run_alone(*limited).fails) return OpenLoops::limit;
  return oracle_.settings().keep_hung_gpu ? OpenLoops::run : OpenLoops::refuse;
}

FailureTester::OpenLoops FailureTester::open_loops() {
  const std::scoped_lock lock(choosing_);
  if (!open_loops_) open_loops_ = choose_for_open_loops();
  return *open_loops_;
}

std::optional<oracle::Examined> FailureTester::made_safe(oracle::Examined examined,
                                                         const reference::Settings& settings) {
  const OpenLoops choice = open_loops();
  if (choice == OpenLoops::limit) return oracle::with_limiters(std::move(examined), settings);
  if (choice == OpenLoops::refuse && !oracle::uncounted_loops(examined.test).empty())
    return std::nullopt;
  return examined;
}

std::optional<oracle::Examined> FailureTester::made_safe_as_text(
    oracle::Examined examined, const reference::Settings& settings) {
  std::optional<oracle::Examined> safe = made_safe(std::move(examined), settings);
  if (!safe || safe->test.source) return safe;
  const reference::Status status = safe->run.status;
  safe = examine(cases::reparse(safe->test, settings.target), reference_settings());
  if (safe->run.status != status) safe.reset();
  return safe;
}

oracle::Attempt FailureTester::attempt() const {
  oracle::Attempt attempt{.fresh_worker = uses_fresh_workers, .hasty = true};
  // A slow compiler is another matter: with less time it would be reduced to a merely slowish one.
  if (failure_.result.verdict == Verdict::hang &&
      failure_.result.outcome.phase != launch::Phase::build)
    attempt.timeout =
        std::max(oracle_.settings().timeout / haste,
                 std::min(oracle_.settings().timeout, std::chrono::milliseconds(2000)));
  // A miscompiled candidate may never end.
  if (const std::chrono::milliseconds slowest = slowest_failure_;
      failure_.result.verdict != Verdict::hang && slowest.count() > 0)
    attempt.timeout = std::min(oracle_.settings().timeout, std::max(10 * slowest, least_timeout));
  return attempt;
}

oracle::DeviceResult FailureTester::run_once(const oracle::Examined& examined,
                                             const device::Device& device) {
  deadline_.check();
  ++builds;
  ++kernels_compiled;
  return oracle_.run(examined, device, attempt());
}

Answer FailureTester::run_alone(const oracle::Examined& examined, const device::Device* device) {
  if (!failure_.device) return judge_without_device(examined);
  Answer answer;
  for (unsigned run = 0; run < repeats && !answer.fails; ++run) {
    deadline_.check();  // Before the clock starts, since it may block.
    const auto start = std::chrono::steady_clock::now();
    answer = judge(examined, run_once(examined, device ? *device : *failure_.device));
    const auto taken =
        std::chrono::ceil<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start);
    if (answer.fails) slowest_failure_ = std::max(slowest_failure_.load(), taken);
  }
  return answer;
}

std::vector<Answer> FailureTester::run_together(std::span<const oracle::Examined* const> cases) {
  deadline_.check();
  std::vector<oracle::DeviceResult> results = oracle_.run_batch(cases, *failure_.device, attempt());
  std::vector<Answer> answers;
  std::set<const std::string*> shared_sources;
  std::set<std::string> programs;
  for (std::size_t at = 0; at < cases.size(); ++at) {
    const bool is_new = programs.insert(*cases[at]->test.source).second;
    const auto& shared = results[at].shared_build;
    builds += shared ? shared_sources.insert(shared->source.get()).second : is_new;
    answers.push_back(judge(*cases[at], std::move(results[at])));
  }
  kernels_compiled += programs.size();
  return answers;
}

Answer FailureTester::judge_without_device(const oracle::Examined& examined) {
  const reference::Run& original = failure_.examined.run;
  Answer answer{.result = failure_.result};
  if (failure_.result.verdict != Verdict::invalid) {
    answer.fails = original.status != reference::Status::ran &&
                   examined.run.status == original.status &&
                   without_digits(examined.run.reason) == without_digits(original.reason);
    answer.result.message = examined.run.reason;
    return answer;
  }
  const std::optional<reference::Fault>& fault = examined.run.fault;
  answer.fails = fault && oracle::signature_of(fault->kind) == failure_.result.signature;
  if (fault) answer.result.message = fault->message;
  return answer;
}

Answer FailureTester::judge(const oracle::Examined& examined, oracle::DeviceResult result) {
  const oracle::DeviceResult& pinned = failure_.result;
  if (failure_.witness && result.verdict == Verdict::undecided && result.outcome.ok()) {
    // Devices may well differ on a fault that the reduction has brought in.
    if (result.is_suspect && !pinned.is_suspect) return {false, std::move(result)};
    const oracle::DeviceResult other = run_once(examined, *failure_.witness);
    const std::optional<std::string> difference =
        other.outcome.ok() ? oracle::compare_results(examined.test, result, other) : std::nullopt;
    result.signature = pinned.signature;
    result.obstacle = pinned.obstacle;
    result.withheld = pinned.withheld;
    result.message =
        "the results differ from those of " + other.device + ": " + difference.value_or("");
    return {difference.has_value(), std::move(result)};
  }
  bool fails = oracle::same_failure(result, pinned);
  if (pinned.verdict == Verdict::wrong_result)
    fails = fails && result.outcome.status == pinned.outcome.status;
  if (pinned.verdict == Verdict::permitted)
    fails = fails && permitting_operation(examined.test, result) ==
                         permitting_operation(failure_.examined.test, pinned);
  return {fails, std::move(result)};
}

void FailureTester::allow_for_rate(unsigned failures, unsigned runs) {
  // One failure fewer than were seen, since the rate often falls as the case shrinks.
  const double rate = std::max(0.5, failures - 1.0) / runs;
  const double needed = std::ceil(std::log(tolerated_misses) / std::log1p(-rate));
  repeats = std::clamp(static_cast<unsigned>(needed), 2u, most_repeats);
}

cases::Case FailureTester::with_evidence(const oracle::Examined& examined) {
  cases::Case test = examined.test;
  if (!failure_.witness || failure_.result.verdict != Verdict::wrong_result ||
      examined.run.status == reference::Status::ran || !test.expectations.empty())
    return test;
  const cases::Results results = oracle_.run(examined, *failure_.witness).results;
  for (const cases::BufferId buffer : results.ids()) {
    cases::Expectation& expectation = test.expectations.emplace_back(cases::Expectation{buffer});
    for (const std::uint64_t bits : cases::to_cells(cases::shape_of(test, buffer), results[buffer]))
      expectation.cells.push_back({.nominal = bits});
  }
  return test;
}

}  // namespace cldelta::reducer
