#include "reducer/search/device_test.h"

#include <algorithm>

#include "reducer/parallel.h"

namespace cldelta::reducer {
namespace {

/// A narrower round expects so many successes, each to be built again alone, that sharing loses.
constexpr std::size_t fewest_to_share = 6;
constexpr std::size_t most_in_a_build = 8;
constexpr std::size_t control_backoff = 6;
// Rough, and fixed rather than timed, so that a reduction takes the same steps every time.
constexpr double builds_per_start = 3;
constexpr double builds_per_timeout = 10;

/// Such a verdict takes a shared build with it, which must then be split.
bool breaks_a_build(oracle::Verdict verdict) {
  return oracle::blames_device(verdict) && verdict != oracle::Verdict::wrong_result;
}

}  // namespace

DeviceTest::DeviceTest(FailureTester& tester, SlipGuard& guard, const Failure& failure,
                       UserTest* user_test, unsigned jobs)
    : tester_(tester),
      guard_(guard),
      failure_(failure),
      user_test_(user_test),
      jobs_(jobs),
      last_failing_(failure.examined) {}

double DeviceTest::cost_of_failing() const {
  if (failure_.result.verdict == oracle::Verdict::hang) return builds_per_timeout;
  const launch::Status status = failure_.result.outcome.status;
  const bool costs_the_worker =
      status == launch::Status::crashed || status == launch::Status::api_error;
  return costs_the_worker && !tester_.uses_fresh_workers ? builds_per_start : 0;
}

/// A worker that has built passing kernels may no longer show the failure: PoCL 7 has one such.
void DeviceTest::run_control() {
  if (losses_ < next_control_ || !last_round_lost_it_ || !failure_.device || tester_.repeats > 1 ||
      tester_.uses_fresh_workers)
    return;
  next_control_ = losses_ * control_backoff;
  if (!tester_.run_alone(last_failing_).fails) throw ControlLostFailure();
}

std::vector<Answer> DeviceTest::ask(std::span<const oracle::Examined* const> cases) {
  run_control();
  const bool shares = should_share(cases);
  std::vector<Answer> answers = shares ? ask_together(cases) : std::vector<Answer>(cases.size());
  run_in_parallel(cases.size(), jobs_, [&](std::size_t at) {
    if (!shares || (answers[at].fails && answers[at].result.shared_build))
      answers[at] = tester_.run_alone(*cases[at]);
  });

  last_round_broke_a_build_ = false;
  last_round_lost_it_ = std::none_of(answers.begin(), answers.end(),
                                     [](const Answer& answer) { return answer.fails; });
  for (std::size_t at = 0; at < cases.size(); ++at) {
    Answer& answer = answers[at];
    last_round_broke_a_build_ |= breaks_a_build(answer.result.verdict);
    if (!answer.fails) {
      ++losses_;
      note_other(*cases[at], answer.result);
      continue;
    }
    last_failing_ = *cases[at];
    answer.fails = (!user_test_ || user_test_->accepts(*cases[at])) &&
                   !guard_.is_other_bug({*cases[at], failure_.device, answer.result});
  }
  return answers;
}

bool DeviceTest::should_share(std::span<const oracle::Examined* const> cases) {
  if (cases.size() < fewest_to_share || last_round_broke_a_build_ || !failure_.device ||
      failure_.result.verdict == oracle::Verdict::hang || tester_.repeats > 1 ||
      tester_.uses_fresh_workers)
    return false;
  if (!shows_when_shared_) {
    const oracle::Examined* pair[] = {cases.front(), &last_failing_};
    shows_when_shared_ = tester_.run_together(pair).back().fails;
  }
  return *shows_when_shared_;
}

std::vector<Answer> DeviceTest::ask_together(std::span<const oracle::Examined* const> cases) {
  std::vector<Answer> answers(cases.size());
  const std::size_t builds = (cases.size() + most_in_a_build - 1) / most_in_a_build;
  run_in_parallel(builds, jobs_, [&](std::size_t build) {
    const std::size_t begin = build * cases.size() / builds;
    const std::size_t end = (build + 1) * cases.size() / builds;
    std::vector<Answer> some = tester_.run_together(cases.subspan(begin, end - begin));
    std::move(some.begin(), some.end(), answers.data() + begin);
  });
  return answers;
}

void DeviceTest::note_other(const oracle::Examined& examined, const oracle::DeviceResult& result) {
  if (!failure_.device || !oracle::blames_device(result.verdict) ||
      oracle::same_failure(result, failure_.result))
    return;
  const auto known = std::find_if(others.begin(), others.end(), [&](const Failure& other) {
    return oracle::same_failure(other.result, result);
  });
  if (known == others.end())
    others.push_back({examined, failure_.device, result});
  else if (examined.test.source->size() < known->examined.test.source->size())
    *known = {examined, failure_.device, result};
}

}  // namespace cldelta::reducer
