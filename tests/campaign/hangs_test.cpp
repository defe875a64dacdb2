#include "campaign/hangs.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "campaign/slices.h"
#include "case/load.h"
#include "process/scratch.h"
#include "reducer/deadline.h"

namespace cldelta::campaign {
namespace {

using namespace std::chrono_literals;

const device::Device gpu{.id = "gpu", .family = "gpu", .type = device::Type::gpu};

GpuHang hang_on(const std::string& expression, bool is_aftermath = false) {
  return {{oracle::examine(
               cases::parse_case("/* cldelta\nglobal = [1]\n[args]\nout = { count = 1 }\n*/\n"
                                 "kernel void k(global int *out) { int x = out[0]; out[0] = " +
                                     expression + "; }",
                                 "test")),
           &gpu,
           {.verdict = oracle::Verdict::hang,
            .outcome = {.status = launch::Status::timed_out, .phase = launch::Phase::run},
            .seen_once = true}},
          is_aftermath};
}

TEST(Hangs, OfOneCauseAreOneFindingWhoseRareFeaturesAreAvoided) {
  const process::ScratchFolder scratch;
  const Settings settings{.folder = scratch.path()};
  Journal journal(settings, {});
  journal.enrol(gpu);
  journal.shard().tests = 1000;
  journal.shard().features = {
      {"int", 1000}, {"integer", 600}, {"rhadd", 2}, {"clz", 10}, {"abs", 5}};
  Hangs hangs(journal);
  Ledger& ledger = journal.ledger();
  using Sets = std::vector<generator::Features>;

  EXPECT_FALSE(hangs.has_hung(gpu));
  hangs.enter(hang_on("rhadd(x, clz(x))"));
  EXPECT_TRUE(hangs.has_hung(gpu));
  EXPECT_EQ(ledger.avoided_on("gpu"), (Sets{{"rhadd"}, {"clz"}}));

  hangs.enter(hang_on("rhadd(x, x) ^ x"));
  hangs.enter(hang_on("x", /*is_aftermath=*/true));
  ASSERT_EQ(findings_of(ledger.campaign()).size(), 1);
  const history::Entry& entry = *findings_of(ledger.campaign()).front();
  EXPECT_EQ(hits_of(entry), 3);
  EXPECT_EQ(entry.finding.phase, "run");
  EXPECT_FALSE(entry.finding.reproducer.empty());
  EXPECT_EQ(ledger.avoided_on("gpu"), (Sets{{"rhadd"}}));

  hangs.enter(hang_on("clz(x)"));
  EXPECT_EQ(findings_of(ledger.campaign()).size(), 2);
}

TEST(Recovery, RestsThenRunsAControlAndBacksOff) {
  const process::Cancellation stop;
  int controls = 0;
  Recovery recovery(0.2, stop, [&](const device::Device&) { return ++controls != 2; });
  const auto seconds_to_recover = [&](const reducer::Failure& failure) {
    const Stopwatch stopwatch;
    recovery.note_hang(failure.examined, gpu, failure.result);
    EXPECT_TRUE(recovery.await(gpu));
    return stopwatch.seconds();
  };
  EXPECT_TRUE(recovery.await(gpu));
  EXPECT_EQ(controls, 0);
  EXPECT_GE(seconds_to_recover({}), 0.2);
  EXPECT_EQ(controls, 1);
  EXPECT_GE(seconds_to_recover({}), 0.4 + 0.8);
  EXPECT_EQ(controls, 3);
  EXPECT_EQ(recovery.take_hangs().size(), 2);
}

TEST(Recovery, GivesUpOnAGpuThatStaysDown) {
  const process::Cancellation stop;
  Recovery recovery(1e-4, stop, [](const device::Device&) { return false; });
  recovery.note_hang({}, gpu, {});
  recovery.note_hang({}, gpu, {});
  EXPECT_FALSE(recovery.await(gpu));
  const std::vector<GpuHang> hangs = recovery.take_hangs();
  EXPECT_FALSE(hangs.at(0).is_aftermath);
  EXPECT_TRUE(hangs.at(1).is_aftermath);
}

TEST(Slices, StopAReductionWhereItStandsAndSpareItsBudget) {
  const process::Cancellation stop;
  std::atomic<int> stops = 0;
  std::atomic<bool> is_done = false;
  Slices slices(0.1, stop, [&] { ++stops; });
  std::jthread work([&] {
    const reducer::Deadline deadline(
        {.budget = 1s, .yield = [&] { return as_milliseconds(slices.yield()); }});
    while (!is_done) EXPECT_NO_THROW(deadline.check());
  });
  while (stops < 1) std::this_thread::sleep_for(1ms);
  const double worked = slices.seconds_worked();
  std::this_thread::sleep_for(1100ms);
  EXPECT_TRUE(slices.is_stopped());
  EXPECT_EQ(slices.seconds_worked(), worked);

  slices.resume(0.1);
  while (stops < 2) std::this_thread::sleep_for(1ms);
  EXPECT_GT(slices.seconds_worked(), worked + 0.09);
  is_done = true;
  slices.resume(10);
}

}  // namespace
}  // namespace cldelta::campaign
