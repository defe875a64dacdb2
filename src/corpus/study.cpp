#include "corpus/study.h"

#include <algorithm>

#include "bisect/bisect.h"
#include "case/source.h"
#include "oracle/counted_loops.h"
#include "oracle/limiters.h"
#include "reducer/trigger.h"

namespace cldelta::corpus {

std::optional<reducer::Failure> fresh_failure(oracle::Oracle& oracle, const cases::Case& test,
                                              const Status& status, const device::Device& device) {
  reducer::Failure failure{oracle.examine(test, device), &device};
  if (!is_beyond_doubt(failure.examined) || oracle.is_left_alone(device)) return std::nullopt;
  const auto has_hung = [&](const Record& record) {
    return record.driver == device.family && record.verdict == oracle::Verdict::hang;
  };
  if (hang_is_costly(device) && (!oracle::uncounted_loops(failure.examined.test).empty() ||
                                 std::ranges::any_of(status.records, has_hung)))
    return std::nullopt;
  failure.result = oracle.run(failure.examined, device, {.fresh_worker = true});
  if (!blames_device(failure.result.verdict) || failure.result.seen_once) return std::nullopt;
  return failure;
}

Study study_failure(oracle::Oracle& oracle, const reducer::Failure& failure, const Status& status,
                    const reducer::Settings& limits) {
  finding::Finding found = finding::make_finding(failure.examined, failure.result, failure.device);
  found.tokens_after = cases::count_tokens(failure.examined.test, failure.device->target);
  for (const Record& record : status.records)
    found.witnesses.push_back({.verdict = record.verdict, .family = record.driver});
  found.triggers = reducer::find_triggers(oracle, {.reduced = failure, .failures = 1, .runs = 1},
                                          nullptr, limits);
  found.cause = bisect::find_cause(oracle, failure, {limits});
  Study study = study_of(found);
  study.is_original = status.fingerprints.empty()
                          ? status.studies.empty()
                          : std::ranges::count(status.fingerprints, found.fingerprint) > 0;
  return study;
}

}  // namespace cldelta::corpus
