#include <gtest/gtest.h>
#include <sys/wait.h>

#include <csignal>

#include "device/macros.h"
#include "device/requests.h"
#include "launch/protocol.h"
#include "process/cancellation.h"
#include "process/files.h"
#include "process/scratch.h"
#include "support/drivers.h"
#include "support/paths.h"
#include "support/processes.h"

namespace cldelta::device {
namespace {

using launch::Phase;
using launch::Status;
using tests::eventually;
using tests::processes_marked;

constexpr const char* troubled_kernels = R"(
kernel void fine(global int *p) { p[0] = 7; }
kernel void spin(volatile global int *p) { while (p[0] == 0) p[1]++; }
kernel void wild(global int *p) { *(volatile global int *)(size_t)p[0] = 1; }
kernel void past(global int *p) { p[p[0]] = 1; }
)";

Request endless_request() {
  return {.source = troubled_kernels,
          .launches = {launch_of("spin", {0, 0})},
          .launch_timeout = std::chrono::minutes(10)};
}

class EveryDriver : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Pool, EveryDriver, testing::Values("pocl", "rusticl", "oclgrind"));

TEST_P(EveryDriver, PassesEachKindOfArgumentAndOutlivesRefusals) {
  if (GetParam() == std::string_view("oclgrind") && !tests::has_oclgrind())
    GTEST_SKIP() << "Oclgrind is not installed";
  Pool pool;
  const Device device = only_device(pool, GetParam());
  const auto alignment = device.limits.sub_buffer_alignment;
  Ints contents(alignment / 4 + 1);
  contents.back() = 30;
  const launch::Launch launch{
      .kernel = "k",
      .global = {2},
      .local = {2},
      .offset = {5},
      .out_of_order = device.limits.out_of_order_queues,
      .arguments = {launch::Alias{1}, buffer_of({0, 0, 100}), launch::Value{bytes_of({4})},
                    launch::LocalBuffer{8}, launch::NullBuffer{}, buffer_of(contents),
                    launch::Alias{5, alignment, 4}}};
  const Response response =
      pool.run(device, {.source = R"(
      kernel void k(global int *again, global int *out, int n, local int *shared, global int *null,
                    global int *whole, global int *part) {
        shared[get_local_id(0)] = get_global_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_local_id(0)] = shared[1 - get_local_id(0)] * n + again[2] + part[0] + (null ? 0 : BONUS);
      })",
                        .options = "-cl-std=CL1.2 -DBONUS=1000",
                        .launches = {launch_of("absent"), launch, {.kernel = "k"}}});
  ASSERT_TRUE(response.build.ok()) << response.build.log;
  EXPECT_EQ(launch::error_name(response.launches[0].error), "CL_INVALID_KERNEL_NAME");
  EXPECT_EQ(ints_in(response.launches[1], 1), (Ints{1154, 1150, 100}))
      << describe(response.launches[1]);
  EXPECT_TRUE(response.launches[2].ok());
  EXPECT_GT(response.cpu_seconds, 0);

  const Response refused =
      pool.run(device, {.source = "kernel void k() { undeclared_name; }", .launches = {launch}});
  EXPECT_EQ(refused.build.status, Status::refused);
  EXPECT_NE(refused.build.log.find("undeclared_name"), std::string::npos);
  EXPECT_EQ(refused.launches[0].status, Status::skipped);
  EXPECT_EQ(pool.statistics().workers_started, 1u);

  EXPECT_EQ(probe_macros(pool, device, {"ABSENT", "GIVEN", "CL_VERSION_1_1"}, "-DGIVEN=a+1"),
            (std::vector<std::string>{"GIVEN=a+1", "CL_VERSION_1_1=110"}));
}

TEST(Pool, PassesImagesAndSamplersAndKeepsPrintfOutOfTheProtocol) {
  Pool pool;
  constexpr std::uint32_t rgba = 0x10b5, signed_int32 = 0x10d9, clamp_to_edge = 0x1131,
                          nearest = 0x1140;
  const launch::Image in{2, 1, rgba, signed_int32, bytes_of({1, 2, 3, 4, 5, 6, 7, 8})};
  const Response response = pool.run(
      only_device(pool, "pocl"),
      {.source = R"(
      kernel void k(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
        int x = get_global_id(0);
        printf("noise %d\n", x);
        write_imagei(out, (int2)(x, 0), 2 * read_imagei(in, sampler, (int2)(x + 1, 0)));
      })",
       .launches = {{.kernel = "k",
                     .global = {2},
                     .arguments = {in, launch::Sampler{false, clamp_to_edge, nearest}, in}}}});
  EXPECT_EQ(ints_in(response.launches[0], 2), (Ints{10, 12, 14, 16, 10, 12, 14, 16}));
}

TEST(Pool, PinsAKernelsFailureOnItsLaunchAndGoesOn) {
  Pool pool;
  const Device pocl = only_device(pool, "pocl");
  Request request{
      .source = troubled_kernels,
      .launches = {launch_of("wild", {64}), launch_of("past", {3, 0}), launch_of("fine")}};
  EXPECT_EQ(pool.run(pocl, request).launches[2].status, Status::skipped);

  request.run_all = true;
  const std::vector<launch::Outcome> outcomes = pool.run(pocl, request).launches;
  EXPECT_EQ(outcomes[0].status, Status::crashed);
  EXPECT_EQ(outcomes[0].phase, Phase::run);
  EXPECT_EQ(outcomes[0].crash.signal, SIGSEGV);
  EXPECT_FALSE(outcomes[0].crash.in_compiler);
  ASSERT_FALSE(outcomes[0].crash.stack.empty());
  EXPECT_EQ(outcomes[0].crash.stack[0].module, "");
  EXPECT_EQ(outcomes[1].status, Status::stray_write);
  EXPECT_EQ(ints_in(outcomes[2]), Ints{7});
}

TEST(Pool, TimesOutALaunch) {
  Pool pool;
  const Device device = only_device(pool, tests::quick_driver());
  Request request = endless_request();
  request.launch_timeout = std::chrono::seconds(1);
  const launch::Outcome outcome = pool.run(device, request).launches[0];
  EXPECT_EQ(outcome.status, Status::timed_out);
  EXPECT_EQ(outcome.phase, Phase::run);
  EXPECT_EQ(ints_in(pool.run(device, seven_request()).launches[0]), Ints{7});
}

TEST(Pool, ALaunchsOwnDataDoesNotCountAgainstTheMemoryCap) {
  if (!tests::has_oclgrind()) GTEST_SKIP() << "only Oclgrind builds a kernel under so low a cap";
  Pool pool({.memory_limit = 64 << 20});
  Request request = seven_request();
  request.launches[0].arguments[0] = launch::Buffer{launch::Bytes(48 << 20)};
  const launch::Outcome outcome =
      pool.run(only_device(pool, tests::quick_driver()), request).launches[0];
  ASSERT_TRUE(outcome.ok()) << describe(outcome);
  EXPECT_EQ(outcome.results[0][0], 7);
}

TEST(Pool, RecyclesWorkersAndGivesFreshOnes) {
  Pool pool({.builds_per_worker = 3});
  const Device device = only_device(pool, tests::quick_driver());
  Request request = seven_request();
  for (const unsigned started : {1, 1, 2}) {
    pool.run(device, request);
    EXPECT_EQ(pool.statistics().workers_started, started);
  }
  request.fresh_worker = true;
  pool.run(device, request);
  EXPECT_EQ(pool.statistics().workers_started, 3u);
}

TEST(Pool, ServesManyThreadsWithNoMoreWorkersThanJobs) {
  Pool pool({.jobs = 2});
  const Device device = only_device(pool, tests::quick_driver());
  std::vector<std::jthread> threads;
  for (int value = 0; value < 8; ++value)
    threads.emplace_back([&, value] {
      const Request request{.source = "kernel void k(global int *p) { p[0] *= 2; }",
                            .launches = {launch_of("k", {value})}};
      EXPECT_EQ(ints_in(pool.run(device, request).launches[0]), Ints{2 * value});
    });
  threads.clear();
  EXPECT_LE(pool.statistics().workers_started, 2u);
}

TEST(Pool, IsCancelledInTheMiddleOfALaunch) {
  process::Cancellation cancellation;
  Pool pool({.cancellation = &cancellation});
  const Device device = only_device(pool, tests::quick_driver());
  std::jthread canceller([&] {
    eventually([&] { return pool.statistics().builds == 2; });
    cancellation.cancel();
  });
  EXPECT_THROW(pool.run(device, endless_request()), process::Cancelled);
  EXPECT_THROW(pool.run(device, seven_request()), process::Cancelled);
}

TEST(Pool, ChecksWithOclgrind) {
  if (!tests::has_oclgrind()) GTEST_SKIP() << "Oclgrind is not installed";
  Pool pool;
  const std::optional<Device> checker = find_oclgrind_checker(pool);
  ASSERT_TRUE(checker);
  const auto outcomes =
      pool.run(*checker, {.source = troubled_kernels,
                          .launches = {launch_of("past", {1}), launch_of("fine")}})
          .launches;
  EXPECT_NE(outcomes[0].diagnostics.find("Invalid write"), std::string::npos);
  EXPECT_EQ(outcomes[1].diagnostics, "");
}

/// Gives the workers that a test starts a folder of their own, and a mark to find them by.
class Leftovers : public testing::Test {
 protected:
  Leftovers() {
    setenv("TMPDIR", folder_.path().c_str(), 1);
    setenv("CLDELTA_DEVICE_TEST", folder_.path().c_str(), 1);
  }
  ~Leftovers() override {
    unsetenv("TMPDIR");
    unsetenv("CLDELTA_DEVICE_TEST");
  }
  std::vector<int> workers() const {
    return processes_marked("CLDELTA_DEVICE_TEST=" + folder_.path());
  }
  bool nothing_is_left() const {
    return workers().empty() && std::filesystem::is_empty(folder_.path());
  }

  process::ScratchFolder folder_;
  process::ScratchFolder tools_;
};

TEST_F(Leftovers, NoneAfterCldeltaIsKilledWhileADriverRunsItsLinker) {
  // PoCL takes its linker from COMPILER_PATH, and this one never ends.
  const int victim = fork();
  if (victim == 0) {
    Pool pool;
    Device device = only_device(pool, "pocl");
    device.driver.environment = {"COMPILER_PATH=" + tools_.path()};
    process::write_file(tools_.path() + "/ld",
                        "#!/bin/sh\nCLDELTA_LINKER=" + tools_.path() + " sleep 600\n");
    permissions(std::filesystem::path(tools_.path()) / "ld", std::filesystem::perms::owner_all);
    pool.run(device, endless_request());
    _exit(0);
  }
  EXPECT_TRUE(
      eventually([&] { return !processes_marked("CLDELTA_LINKER=" + tools_.path()).empty(); }));
  kill(victim, SIGKILL);
  waitpid(victim, nullptr, 0);
  EXPECT_TRUE(eventually([&] { return nothing_is_left(); }));
}

TEST_F(Leftovers, NoneAndNoBlameAfterEitherHalfOfAWorkerIsKilled) {
  for (const std::size_t half : {0, 1}) {
    Pool pool;
    const Device device = only_device(pool, tests::quick_driver());
    ASSERT_EQ(workers().size(), 2u);
    kill(workers()[half], SIGKILL);
    EXPECT_EQ(ints_in(pool.run(device, seven_request()).launches[0]), Ints{7});
  }
  EXPECT_TRUE(eventually([&] { return nothing_is_left(); }));
}

TEST_F(Leftovers, OfAWorkerKilledWithItsCldeltaAreRemovedByTheNext) {
  const std::filesystem::path abandoned = folder_.path() + "/cldelta-worker.abcdef";
  create_directories(abandoned / "cache");
  last_write_time(abandoned, last_write_time(abandoned) - std::chrono::hours(1));
  Pool().greet({});
  EXPECT_TRUE(nothing_is_left());
}

TEST(Pool, BuildsAProgramOnceForAllItsKernelsAndAgainForARepeat) {
  Pool pool({.jobs = 1});
  const Device device = only_device(pool, tests::quick_driver());
  const std::uint64_t before = pool.statistics().builds;
  const auto result_of = [&](const char* kernel) {
    return ints_in(pool.run(device, {.source = "kernel void a(global int *p) { *p = 1; }\n"
                                               "kernel void b(global int *p) { *p = 2; }",
                                     .launches = {launch_of(kernel)}})
                       .launches[0]);
  };
  EXPECT_EQ(result_of("a"), Ints{1});
  EXPECT_EQ(result_of("b"), Ints{2});
  EXPECT_EQ(pool.statistics().builds - before, 1u);
  EXPECT_EQ(result_of("a"), Ints{1});
  EXPECT_EQ(pool.statistics().builds - before, 2u);
}

TEST(Pool, RepeatsALostLaunchExceptOnAGpu) {
  for (const Type type : {Type::cpu, Type::gpu}) {
    Pool pool;
    Device device = only_device(pool, tests::quick_driver());
    device.type = type;
    device.driver.environment = {"LD_PRELOAD=" + tests::binary_path("lib/libailment.so").string(),
                                 "KILLED_AT_LAUNCH=1"};
    const std::uint64_t before = pool.statistics().launches;
    EXPECT_EQ(pool.run(device, seven_request()).launches[0].status, Status::lost);
    EXPECT_EQ(pool.statistics().launches - before > 1, type == Type::cpu);
  }
}

TEST(Sandbox, DeniesWhatADriverHasNoNeedOfOrSaysThatItCannot) {
  const process::ScratchFolder outside;
  process::write_file(outside.path() + "/old", "text");
  const launch::DriverReport report =
      Pool().inspect({.library = tests::binary_path("lib/libtrespasser.so"),
                      .environment = {"TRESPASSER_FOLDER=" + outside.path()}});
  const auto expect = [&](const std::string& deed, const std::string& mechanism) {
    const auto& missing = report.missing_sandbox;
    const bool is_denied =
        !mechanism.empty() && std::count(missing.begin(), missing.end(), mechanism) == 0;
    const std::string line = deed + (is_denied ? ": denied" : ": allowed");
    EXPECT_NE(report.outcome.diagnostics.find(line), std::string::npos) << line;
  };
  for (const char* deed : {"create outside", "write outside", "remove outside"})
    expect(deed, "landlock");
  for (const char* deed : {"IPv4 socket", "IPv6 socket", "leave the group"})
    expect(deed, "seccomp");
  expect("allocate past the cap", "memory cap");
  expect("dump core", "core limit");
  for (const char* deed : {"create in scratch", "write a device", "name a thread", "Unix socket",
                           "allocate a little", "reserve addresses"})
    expect(deed, "");
}

}  // namespace
}  // namespace cldelta::device
