// Each file below split/ must give the same run on several cores as on one.

#include "reference/cores.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <mutex>
#include <set>
#include <thread>

#include "case/load.h"
#include "process/cancellation.h"
#include "reference/judge.h"
#include "support/paths.h"

namespace cldelta::reference {
namespace {

constexpr std::uint64_t small_grain = 100;

/// All that a caller can learn from a run.
std::string shown(const cases::Case& test, const Run& run) {
  std::string text = fmt::format("status {}, {} steps, {} at most, {} forks\n{}{}\n",
                                 static_cast<int>(run.status), run.steps, run.longest_work_item,
                                 run.forks, run.reason, run.fault ? run.fault->message : "");
  for (const Fault& fault : run.overlooked) text += fault.message + '\n';
  for (const Doubt& doubt : run.doubts) text += doubt.message + '\n';
  for (const Usage& usage : run.usage)
    text += fmt::format("{} {} {} {}\n", usage.begin, usage.end, usage.read, usage.written);
  if (run.status != Status::ran) return text;
  for (const launch::Bytes& bytes : run.results) text += fmt::format("{}\n", bytes);
  for (const cases::Expectation& expectation : expectations_of(test, run))
    for (const cases::Allowed& cell : expectation.cells)
      text += fmt::format("{} {} {} {}\n", static_cast<int>(cell.kind), cell.nominal, cell.low,
                          cell.high);
  cases::Results wrong = run.results;
  launch::Bytes& first = wrong[cases::BufferId{0}];
  first[first.size() * 5 / 8] ^= 0x55;
  const Judgement judgement = judge(test, run, wrong);
  return text + fmt::format("{} of {}: {}", judgement.judged, judgement.outputs, judgement.message);
}

cases::Case split_case(const std::string& name) {
  for (const std::filesystem::path& path : tests::kernels_in("tests/reference/split"))
    if (path.stem() == name) return cases::load_case(path);
  throw std::runtime_error("no kernel " + name);
}

TEST(Cores, ChangeNothingInARun) {
  for (const std::filesystem::path& path : tests::kernels_in("tests/reference/split")) {
    const cases::Case test = cases::load_case(path);
    ASSERT_FALSE(test.rejection) << path << test.rejection->message;
    for (const bool overlooks : {false, true}) {
      Settings settings;
      if (overlooks) settings.overlooked.assign(all_fault_kinds().begin(), all_fault_kinds().end());
      const std::string alone = shown(test, run(test, settings));
      for (const unsigned count : {2, 7}) {
        Cores cores(count, small_grain);
        settings.cores = &cores;
        EXPECT_EQ(shown(test, run(test, settings)), alone) << path << " on " << count;
      }
    }
  }
}

TEST(Cores, LeaveTheStepLimitWhereItIs) {
  const cases::Case test = split_case("tiles");
  const std::uint64_t steps = run(test).steps;
  Cores cores(3, small_grain);
  for (const std::uint64_t limit : {steps, steps - 1, steps / 2})
    EXPECT_EQ(shown(test, run(test, {.step_limit = limit, .cores = &cores})),
              shown(test, run(test, {.step_limit = limit})));
}

TEST(Cores, ShareTheGroupsAndRunEachOnce) {
  Cores cores(3, small_grain);
  std::mutex mutex;
  std::set<std::thread::id> threads;
  std::multiset<std::uint32_t> done;
  const auto note = [&](Share share) {
    const std::scoped_lock lock(mutex);
    threads.insert(std::this_thread::get_id());
    done.insert(share.groups);
    EXPECT_EQ(share.of, 64U);
  };
  run(split_case("tiles"), {.cores = &cores, .on_progress = note});
  EXPECT_GT(threads.size(), 1U);
  EXPECT_EQ(*done.rbegin(), 64U);
  EXPECT_EQ(done.size(), std::set(done.begin(), done.end()).size());

  const Cores::Lease others(&cores, 0, 2);
  threads.clear();
  run(split_case("tiles"), {.cores = &cores, .on_progress = note});
  EXPECT_EQ(threads, std::set{std::this_thread::get_id()});
}

TEST(Cores, StopWhenTheRunIsCancelled) {
  Cores cores(3, small_grain);
  process::Cancellation cancellation;
  EXPECT_THROW(run(split_case("tiles"), {.cancellation = &cancellation,
                                         .cores = &cores,
                                         .on_progress = [&](Share) { cancellation.cancel(); }}),
               process::Cancelled);
  EXPECT_EQ(Cores::Lease(&cores, 0, 9).count(), 3U);
}

}  // namespace
}  // namespace cldelta::reference
