#include "oracle/device_launch.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "case/load.h"
#include "case/source.h"
#include "device/pool.h"
#include "device/select.h"
#include "support/drivers.h"

namespace cldelta::oracle {
namespace {

cases::Case storing_at(std::uint64_t index, std::uint64_t size) {
  return cases::parse_case(
      fmt::format("/* cldelta\nglobal = 1\nargs.out = {{ count = {0} }}\nargs.in = {{ count = {0} "
                  "}}\n*/ kernel void k(global char *out, constant char *in) {{ out[{1}] = 1; }}",
                  size, index),
      "k");
}

TEST(GuardZone, FollowsAGlobalBufferAsLargeAsTheConstantLimit) {
  if (!tests::has_oclgrind()) GTEST_SKIP() << "Oclgrind is not installed";
  device::Pool pool;
  const device::Device device = device::select_devices(pool, {{"oclgrind"}}).at(0);
  const std::uint64_t size = device.limits.constant_buffer;
  for (const std::uint64_t index : {size - 1, size}) {
    const cases::Case test = storing_at(index, size);
    const launch::Launch launch = launch_for(test, device);
    EXPECT_EQ(std::get<launch::Buffer>(launch.arguments[1]).bytes.size(), size);
    launch::Outcome outcome =
        pool.run(device, {.source = cases::source_of(test), .launches = {launch}}).launches[0];
    const cases::Results results = take_results(test, outcome);
    EXPECT_EQ(outcome.status, index < size ? launch::Status::ok : launch::Status::stray_write);
    EXPECT_EQ(results[cases::BufferId{0}].size(), size);
  }
}

}  // namespace
}  // namespace cldelta::oracle
