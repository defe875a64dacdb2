#include "reducer/prober.h"

#include <algorithm>

#include "case/source.h"

namespace cldelta::reducer {

Prober::Prober(oracle::Oracle& oracle, const Failure& failure, const Deadline& deadline)
    : failure_(failure),
      examiner_(oracle, failure, deadline),
      standard_(failure.examined),
      test_(with_own_source(failure.examined.test)),
      subject_(test_, examiner_.reference_settings()) {}

Probe Prober::probe(const std::optional<cases::Case>& edited) {
  if (!edited || !standard_.admits_text(*edited)) return {};
  reference::Settings settings = examiner_.reference_settings();
  settings.step_limit = steps_allowed_after(failure_.examined.run, settings.step_limit);
  Probe probe{.examined = examiner_.examine(*edited, settings)};
  const reference::Run& run = probe.examined->run;
  const bool is_about_values = !failure_.result.judgement.differences.empty();
  if (!standard_.admits_run(run) ||
      (is_about_values && writes_a_buffer(failure_.examined.run) && !writes_a_buffer(run)))
    return {};

  Answer answer = examiner_.run_alone(*probe.examined);
  const oracle::Verdict verdict = answer.result.verdict;
  // Beyond the reference, a launch that ends well is as right as can be told.
  const bool ended_well = run.status != reference::Status::ran &&
                          verdict == oracle::Verdict::undecided && answer.result.outcome.ok();
  if (answer.fails)
    probe.outcome = Probe::Outcome::fails;
  else if (ended_well || (oracle::is_right(verdict) && verdict != failure_.result.verdict))
    probe.outcome = Probe::Outcome::passes;
  probe.result = std::move(answer.result);
  return probe;
}

}  // namespace cldelta::reducer
