#include "process/cancellation.h"
#include "reducer/reducer.h"
#include "reducer/search/device_test.h"
#include "reducer/sequence/best_sequence.h"

namespace cldelta::reducer {

Failure with_fewer_steps(oracle::Oracle& oracle, const Failure& failure, const Settings& settings,
                         Statistics& statistics) {
  const Deadline deadline(settings);
  std::optional<UserTest> user_test = user_test_of(settings, oracle.settings().timeout);
  if (user_test) user_test->require(failure.examined);
  FailureTester tester(oracle, failure, deadline);
  // The result takes the place of the original, so there will be nothing to go back to.
  tester.uses_fresh_workers = true;
  SlipGuard guard(oracle, tester, deadline);
  DeviceTest interesting(tester, guard, failure, user_test ? &*user_test : nullptr, settings.jobs);

  Failure shortest = failure;
  const EngineSettings engine{.reference = tester.reference_settings(),
                              .on_step =
                                  [&](const Improvement& step) {
                                    shortest.examined = step.examined;
                                    shortest.result = step.answer.result;
                                  },
                              .on_work = [&](std::string_view) { deadline.check(); }};
  BestSequence best(failure.examined, {true, failure.result}, interesting, engine, statistics);
  try {
    drop_steps(best);
  } catch (const OutOfTime&) {
  } catch (const process::Cancelled&) {
    // The reduction notices either at once, and says so.
  }
  statistics.builds += tester.builds;
  statistics.kernels_compiled += tester.kernels_compiled;
  return shortest;
}

}  // namespace cldelta::reducer
