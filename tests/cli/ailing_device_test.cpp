#include <unistd.h>

#include <csignal>
#include <future>

#include "campaign/store.h"
#include "case/load.h"
#include "cli/program.h"
#include "device/pool.h"
#include "device/select.h"
#include "oracle/oracle.h"
#include "support/drivers.h"
#include "support/processes.h"

namespace cldelta::cli {
namespace {

/// Two devices on one real driver: `well`, and `ill`, which has ailment.c preloaded.
class AilingDevice : public tests::ProgramTest {
 protected:
  AilingDevice() {
    write("devices.toml", "[[device]]\nname = 'well'\nselector = '" + tests::quick_driver() +
                              "'\noptions = '-cl-opt-disable'\n"
                              "[[device]]\nname = 'ill'\nselector = '" +
                              tests::quick_driver() +
                              "'\noptions = '-cl-opt-disable'\n"
                              "[device.environment]\nLD_PRELOAD = '" +
                              tests::binary_path("lib/libailment.so").string() +
                              "'\nDIES_AT_START = '" + path("dies-at-start").string() +
                              "'\nDIES_AT_BUILD = '" + path("dies-at-build").string() + "'\n");
  }

  report::Json check_needing(const std::string& gibibytes, int code) const {
    write("k.cl", "kernel void k(global int *out) { *out = 1; }");
    return json({"check", "k.cl", "--device-file", "devices.toml", "--device", "ill", "--options",
                 "-DGIB=" + gibibytes},
                code)["cases"]
        .at(0)["devices"]
        .at(0);
  }

  /// As the running campaign has last saved it.
  history::Shard progress() const {
    return exists(path("out/report.html")) ? total_of(campaign::read_campaign(path("out")))
                                           : history::Shard{};
  }

  bool goes_on_testing(const std::string& device) const {
    const std::uint64_t before = progress().devices[device].tests;
    return tests::eventually([&] { return progress().devices[device].tests > before; });
  }

  bool gets_paused() const {
    return tests::eventually([&] {
      return report::Json(progress().events).dump().find("ill is paused") != std::string::npos;
    });
  }

  void expect_a_pause_while(const std::string& file) {
    process::Command endless = command({"fuzz", "-o", "out", "--device-file", "devices.toml",
                                        "--no-reduce", "--random-seed", "1", "--jobs", "2"});
    endless.arguments.insert(endless.arguments.begin(),
                             {"sh", "-c", "echo $$ > pid && exec \"$@\"", "sh"});
    auto running = std::async(std::launch::async, [&] {
      return process::run(endless, {.timeout = std::chrono::minutes(10)});
    });
    EXPECT_TRUE(goes_on_testing("ill"));
    write(file, "");
    EXPECT_TRUE(gets_paused());
    EXPECT_TRUE(goes_on_testing("well"));
    remove(path(file));
    EXPECT_TRUE(goes_on_testing("ill"));
    kill(std::stoi(process::read_file(path("pid"))), SIGINT);
    const process::Completed done = running.get();
    EXPECT_EQ(done.code, 0) << done.errors;

    // A crash may be reported only if it is the real driver's own.
    for (const auto& [id, entry] : campaign::read_campaign(path("out")).entries) {
      if (entry.finding.verdict != oracle::Verdict::compiler_crash) continue;
      write("crash.cl", entry.finding.case_text);
      const report::Json checked =
          json({"check", "crash.cl", "--device-file", "devices.toml", "--device", "well"}, 1);
      EXPECT_EQ(checked["cases"].at(0)["verdict"].get<std::string>(), "compiler-crash") << id;
    }
  }
};

TEST_F(AilingDevice, IsPausedWhileItCannotStartAndTheOthersGoOn) {
  expect_a_pause_while("dies-at-start");
}

TEST_F(AilingDevice, IsPausedWhileEveryBuildCrashes) { expect_a_pause_while("dies-at-build"); }

TEST_F(AilingDevice, IsNotBlamedWheneverItsAilmentEnds) {
  // Each crash costs a worker, so the ailment can be made to end at the start of any of them.
  write("worker.sh",
        "cd \"$(dirname \"$0\")\"; left=$(($(cat starts-left) - 1)); echo $left > starts-left\n"
        "[ $left = 0 ] && rm dies-at-build\n"
        "exec \"$@\"\n");
  write("starts-left", "0");
  std::string devices = process::read_file(path("devices.toml"));
  devices.insert(devices.find("[device.environment]"),
                 "command = ['sh', '" + path("worker.sh").string() + "', '{worker}']\n");
  write("devices.toml", devices);
  const cases::Case test = cases::parse_case(
      "/* cldelta\nglobal = [1]\n[args]\nout = { count = 1 }\n*/\n"
      "kernel void k(global int *out) { *out = 1; }",
      "k.cl");

  for (int starts = 1; starts <= 4; ++starts) {
    SCOPED_TRACE(starts);
    device::Pool pool({.jobs = 1});
    oracle::Oracle oracle(pool);
    const std::vector<device::Device> ill =
        device::select_devices(pool, {{"ill"}, path("devices.toml")});
    const auto fall_ill = [&] {
      ASSERT_TRUE(oracle.is_working(ill.at(0)));
      write("dies-at-build", "");
      write("starts-left", std::to_string(starts));
    };
    const auto recover = [&] {
      remove(path("dies-at-build"));
      write("starts-left", "0");
    };

    fall_ill();
    EXPECT_EQ(oracle.check(test, ill).verdict, oracle::Verdict::undecided);
    recover();

    fall_ill();
    const oracle::DeviceResult seen = oracle.run(oracle.examine(test, ill[0]), ill[0]);
    EXPECT_EQ(seen.verdict, oracle::Verdict::compiler_crash);
    EXPECT_EQ(oracle.confirm(test, ill[0], seen).failures, 0);
    recover();
  }
}

TEST_F(AilingDevice, GetsMoreMemoryWhenItRunsOut) {
  if (sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE) < (15L << 30))
    GTEST_SKIP() << "the second try gets at most half of the machine's memory";
  EXPECT_EQ(check_needing("6", 0)["verdict"].get<std::string>(), "ok");
}

TEST_F(AilingDevice, IsNotBlamedWhenNoMemoryIsEnough) {
  const report::Json result = check_needing("4096", 4);
  EXPECT_EQ(result["verdict"].get<std::string>(), "undecided");
  EXPECT_NE(result["message"].get<std::string>().find("memory"), std::string::npos);
}

}  // namespace
}  // namespace cldelta::cli
