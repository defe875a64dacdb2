#include "campaign/suspects.h"

#include <gtest/gtest.h>

#include "case/load.h"
#include "device/pool.h"
#include "process/files.h"
#include "process/scratch.h"

namespace cldelta::campaign {
namespace {

TEST(Suspects, AKernelThatHungAGpuIsSavedAndNotRunAgain) {
  const process::ScratchFolder scratch;
  const Settings settings{.folder = scratch.path()};
  const device::Device devices[] = {{.id = "cpu", .type = device::Type::cpu},
                                    {.id = "gpu", .type = device::Type::gpu}};
  Journal journal(settings, {});
  Jobs jobs;
  device::Pool pool;
  oracle::Oracle oracle(pool);
  const process::Cancellation stop;
  Investigation investigation{settings, journal, jobs, oracle, devices, stop};
  Suspects suspects(investigation);
  for (const device::Device& device : devices) {
    journal.enrol(device);
    suspects.add(
        {{{cases::parse_case("/* cldelta\nglobal = [1]\n*/ kernel void spin(void) {}", "test")},
          &device,
          {.verdict = oracle::Verdict::hang,
           .outcome = {.status = launch::Status::timed_out, .phase = launch::Phase::run}}}});
  }

  EXPECT_EQ(suspects.size(), 1);
  ASSERT_EQ(journal.shard().events.size(), 1);
  const std::string& event = journal.shard().events.front();
  const std::string saved =
      process::read_file(scratch.path() + "/" + event.substr(event.find("hung-")));
  EXPECT_NE(saved.find("kernel void spin"), std::string::npos);
}

TEST(Origin, KeepsOneTrialAndNoCopiesOfALargeBuffer) {
  const cases::Case first{.name = "first"}, second{.name = "second"};
  generator::Variant variant{
      .trials = {{first}, {second}}, .parent = {.name = "seed"}, .steps = {{"add-loop", first}}};
  const Origin small = origin_of(variant, 1);
  ASSERT_EQ(small.variant->trials.size(), 1);
  EXPECT_EQ(small.variant->trials[0].test.name, "second");
  EXPECT_EQ(small.variant->steps.at(0).result.name, "first");

  variant.features = {"large-buffer"};
  const Origin large = origin_of(variant, 1);
  EXPECT_FALSE(large.can_replay);
  EXPECT_EQ(large.variant->steps.at(0).mutation, "add-loop");
  EXPECT_EQ(large.variant->steps.at(0).result.name, "");
}

}  // namespace
}  // namespace cldelta::campaign
