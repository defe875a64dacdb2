#include "oracle/judge_launch.h"

#include <fmt/core.h>

#include <algorithm>

#include "oracle/printed.h"
#include "oracle/whole_value.h"

namespace cldelta::oracle {
namespace {

using reference::Judgement;

Verdict verdict_for(reference::Agreement agreement) {
  switch (agreement) {
    case reference::Agreement::equal: return Verdict::ok;
    case reference::Agreement::permitted: return Verdict::permitted;
    case reference::Agreement::wrong: return Verdict::wrong_result;
    default: return Verdict::undecided;
  }
}

Coverage coverage_from(const reference::Run& run, const Judgement& buffers,
                       const Judgement& printed) {
  return {buffers.outputs,
          buffers.judged,
          buffers.largest_ulp_error,
          printed.outputs,
          printed.judged,
          run.sample ? std::optional(run.sample->share) : std::nullopt};
}

std::string describe_buffers(const Examined& examined, const DeviceResult& result) {
  const Judgement& judgement = result.judgement;
  if (judgement.agreement == reference::Agreement::equal) return "";
  const bool has_reference = examined.run.status == reference::Status::ran;
  const std::uint64_t count = judgement.differing_cells;
  const char* const differ = count == 1 ? "differs" : "differ";
  const bool are_outputs =
      count <= judgement.outputs &&
      (!has_reference || judgement.agreement == reference::Agreement::permitted ||
       std::ranges::all_of(judgement.differences, [](const reference::Difference& difference) {
         return difference.work_item.has_value();
       }));
  std::string message = are_outputs
                            ? fmt::format("{} of {} output{} {}", count, judgement.outputs,
                                          judgement.outputs == 1 ? "" : "s", differ)
                            : fmt::format("{} cell{} {}", count, count == 1 ? "" : "s", differ);
  if (has_reference && !judgement.differences.empty())
    message = with_detail(
        message,
        describe_whole_value(examined, judgement.differences.front(), result.results).value_or(""));
  return with_detail(message, judgement.message);
}

bool has_expect_for(const cases::Case& test, const launch::Outcome& outcome) {
  return (!test.expectations.empty() || test.expected_printout) &&
         (!test.expected_sub_groups || test.expected_sub_groups == outcome.sub_groups);
}

}  // namespace

void judge_launch(DeviceResult& result, const Examined& examined, const device::Device& device,
                  const std::optional<reference::Tolerance>& tolerance) {
  const cases::Case& test = examined.test;
  const bool has_reference = examined.run.status == reference::Status::ran;
  if (!has_reference && !has_expect_for(test, result.outcome)) {
    result.verdict = Verdict::undecided;
    result.obstacle = Obstacle::unjudged;
    result.message =
        "ran, and nothing can judge its results\n"
        "add an [expect] table, or another device to compare with";
    return;
  }

  result.judgement = has_reference
                         ? reference::judge(test, examined.run, result.results)
                         : reference::judge_by_expectations(test, result.results, tolerance);
  PrintedJudgement printed = judge_text(examined, device, result.outcome);
  result.coverage = coverage_from(examined.run, result.judgement, printed.judgement);
  result.printed_mismatch = std::move(printed.mismatch);

  const Verdict of_buffers = verdict_for(result.judgement.agreement);
  const Verdict of_text = verdict_for(printed.judgement.agreement);
  const std::string buffers = describe_buffers(examined, result);
  const std::string& text = printed.judgement.message;
  result.verdict = std::max(of_buffers, of_text);
  result.message = of_text > of_buffers
                       ? with_detail(with_detail("the printed text differs", text), buffers)
                       : with_detail(buffers, text);

  if (examined.contradiction) {
    note_contradiction(result);
  } else if (result.verdict == Verdict::undecided) {
    result.obstacle = Obstacle::open_results;
  } else if (result.verdict == Verdict::wrong_result) {
    // So that a reduction, and a fingerprint, keep the two apart.
    if (of_text > of_buffers) result.signature = Signature("printed text");
    if (!has_reference) result.message += "\njudged by [expect] alone";
  }
}

void note_contradiction(DeviceResult& result) {
  if (result.verdict != Verdict::wrong_result)
    result.message = "agrees with the reference, which [expect] contradicts";
  result.verdict = Verdict::undecided;
  result.obstacle = Obstacle::contradiction;
}

Coverage coverage_of(const Examined& examined) {
  const reference::Run& run = examined.run;
  Coverage coverage = coverage_from(run, reference::judge(examined.test, run, run.results),
                                    reference::judge_printed(run, nominal_text(run.printout)));
  coverage.largest_ulp_error.reset();
  for (const reference::StepRun& step : run.of_steps) {
    coverage.outputs += step.outputs;
    coverage.judged += step.judged;
  }
  return coverage;
}

}  // namespace cldelta::oracle
