#include "reducer/triggers/edit_tester.h"

#include <algorithm>

#include "case/source.h"

namespace cldelta::reducer {

EditTester::EditTester(oracle::Oracle& oracle, const Failure& failure, const Deadline& deadline)
    : failure_(failure),
      tester_(oracle, failure, deadline),
      validity_(failure.examined),
      test_(with_own_source(failure.examined.test)),
      subject_(test_, tester_.reference_settings()) {}

EditResult EditTester::try_edit(const std::optional<cases::Case>& edited) {
  if (!edited || !validity_.admits_text(*edited)) return {};
  reference::Settings settings = tester_.reference_settings();
  settings.step_limit = steps_allowed_after(failure_.examined.run, settings.step_limit);
  EditResult tried{.examined = tester_.examine(*edited, settings)};
  const reference::Run& run = tried.examined->run;
  const bool is_about_values = !failure_.result.judgement.differences.empty();
  const bool is_about_text = failure_.result.printed_mismatch.has_value();
  if (!validity_.admits_run(run) || (is_about_text && run.printout.work_items.empty()) ||
      (is_about_values && writes_a_buffer(failure_.examined.run) && !writes_a_buffer(run)))
    return {};

  const auto safe = tester_.made_safe_as_text(*tried.examined, settings);
  if (!safe) return {};

  Answer answer = tester_.run_alone(*safe);
  const oracle::Verdict verdict = answer.result.verdict;
  // Beyond the reference, a launch that ends well is as right as can be told.
  const bool ended_well = run.status != reference::Status::ran &&
                          verdict == oracle::Verdict::undecided && answer.result.outcome.ok();
  if (answer.fails)
    tried.outcome = EditResult::Outcome::fails;
  else if (ended_well || (oracle::is_right(verdict) && verdict != failure_.result.verdict))
    tried.outcome = EditResult::Outcome::cured;
  tried.result = std::move(answer.result);
  return tried;
}

}  // namespace cldelta::reducer
