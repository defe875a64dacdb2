#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "case/arguments.h"
#include "case/load.h"
#include "device/requests.h"
#include "process/files.h"
#include "process/run.h"
#include "simulated/device.h"

namespace cldelta::simulated {
namespace {

using device::Ints;

/// What became of a request, beside the results of the same driver without faults.
std::string summary(const device::Response& response, const launch::Results& right) {
  const launch::Outcome& outcome = response.build.ok() ? response.launches[0] : response.build;
  if (outcome.ok()) return outcome.results == right ? "same results" : "other results";
  if (outcome.status != launch::Status::timed_out) return describe(outcome);
  return outcome.phase == launch::Phase::build ? "no answer in the build"
                                               : "no answer in the launch";
}

// A file is named after a fault, and its first line says what that fault does to it.
TEST(Simulated, EachFaultDoesWhatItsCaseSays) {
  device::Pool pool;
  const device::Device simulated = device::only_device(pool, selector());
  EXPECT_TRUE(simulated.simulated);
  EXPECT_EQ(simulated.id, "simulated");
  const device::Device sound = with_faults(simulated, "none");
  std::set<std::string> covered = {"flaky-popcount"};
  for (const auto& path : tests::kernels_in("tests/simulated/cases")) {
    const std::string text = process::read_file(path);
    const std::string first_line = text.substr(0, text.find('\n'));
    const std::string fault = path.stem().stem();
    const cases::Case test = cases::parse_case(text, path);
    device::Request request{
        .source = text, .options = test.options, .launches = {cases::standalone_launch(test)}};
    const launch::Outcome right = pool.run(sound, request).launches[0];
    EXPECT_TRUE(right.ok()) << path;

    if (fault == "build-hang") request.build_timeout = std::chrono::seconds(1);
    if (fault == "launch-hang" || fault == "atomic-hang")
      request.launch_timeout = std::chrono::seconds(1);
    const device::Device faulty = with_faults(simulated, fault);
    const device::Response response = pool.run(faulty, request);
    EXPECT_EQ("// simulated: " + summary(response, right.results), first_line)
        << path << response.build.log;
    pool.release(faulty.driver);
    covered.insert(fault);
  }
  std::istringstream listed(
      process::run({{tests::binary_path("bin/simulated-rewriter"), "--list"}}).output);
  std::set<std::string> names;
  for (std::string group, name, rest; std::getline(listed >> group >> name, rest);)
    names.insert(name);
  EXPECT_EQ(covered, names);
}

TEST(Simulated, FaultsStayWithTheirKernelInABatch) {
  device::Pool pool;
  const auto outcomes =
      pool.run(find_device(pool, "all"),
               {.source = R"(
      int high(int x) { return mad_hi(x, 2, 3); }
      kernel void crashes(global int *p) { p[0] = high(p[0]); }
      kernel void counts(global int *p) { atomic_inc(p); }
      kernel void errs(global int *p) { p[0] = hadd(p[0], 2); })",
                .launches = {device::launch_of("crashes"), device::launch_of("counts"),
                             device::launch_of("errs")},
                .run_all = true})
          .launches;
  EXPECT_EQ(outcomes[0].status, launch::Status::crashed);
  EXPECT_EQ(device::ints_in(outcomes[1]), Ints{1});
  EXPECT_EQ(device::ints_in(outcomes[2]), Ints{2});
}

TEST(Simulated, AFlakyFaultComesAndGoes) {
  device::Pool pool;
  const device::Device flaky = find_device(pool, "flaky-popcount");
  const device::Request request{.source = "kernel void k(global int *p) { p[0] = popcount(p[0]); }",
                                .launches = {device::launch_of("k", {7})}};
  std::set<Ints> seen;
  for (int build = 0; build < 60 && seen.size() < 2; ++build)
    seen.insert(device::ints_in(pool.run(flaky, request).launches[0]));
  EXPECT_EQ(seen, (std::set<Ints>{{3}, {4}}));
}

TEST(Simulated, ACrashComesWithItsMessageAndStack) {
  device::Pool pool;
  const launch::Outcome build =
      pool.run(find_device(pool, "simple"),
               {.source = "kernel void k(global float *p) { p[0] = lgamma(p[0]); }"})
          .build;
  EXPECT_NE(build.diagnostics.find("Assertion `Callee"), std::string::npos);
  EXPECT_TRUE(
      std::any_of(build.crash.stack.begin(), build.crash.stack.end(),
                  [](const launch::Frame& frame) { return frame.module == "libsimulated.so"; }));
}

TEST(Simulated, AMisspeltFaultIsNamed) {
  device::Pool pool;
  EXPECT_NE(pool.run(find_device(pool, "seeds,hgih-sqrt"), device::seven_request())
                .build.log.find("'hgih-sqrt'"),
            std::string::npos);
}

}  // namespace
}  // namespace cldelta::simulated
