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
          {.verdict = oracle::Verdict::hang, .outcome = {.phase = launch::Phase::run}}}});
  }

  EXPECT_EQ(suspects.size(), 1);
  ASSERT_EQ(journal.shard().events.size(), 1);
  const std::string& event = journal.shard().events.front();
  const std::string saved =
      process::read_file(scratch.path() + "/" + event.substr(event.find("hung-")));
  EXPECT_NE(saved.find("kernel void spin"), std::string::npos);
}

}  // namespace
}  // namespace cldelta::campaign
