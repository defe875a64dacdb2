#include "cli/command.h"
#include "cli/program.h"
#include "simulated/device.h"
#include "support/drivers.h"

namespace cldelta::cli {
namespace {

using namespace std::chrono_literals;
using Check = tests::ProgramTest;
using Usage = tests::ProgramTest;

std::string fixture(const std::string& name) { return tests::source_path(name + ".cl"); }

TEST(Flags, ReadTimesAsPeopleTypeThem) {
  const std::vector<Flag> flags = {{"for", "TIME"}};
  const auto time = [&](const char* text) {
    return Arguments({"--for", text}, flags).duration("for");
  };
  EXPECT_EQ(time("250ms"), 250ms);
  EXPECT_EQ(time("90"), 90s);
  EXPECT_EQ(time("1.5m"), 90s);
  EXPECT_EQ(time("2min"), 120s);
  EXPECT_EQ(time("1h30m"), 90min);
  for (const char* bad : {"", "0", "h", "-5s", "1h30", "8 hours", "nan", "inf", "9999d"})
    EXPECT_THROW(time(bad), std::exception) << bad;
}

TEST_F(Usage, EveryCommandHasHelpWithAnExample) {
  const std::string overview = cldelta({"--help"}).output;
  for (const Command& command : all_commands()) {
    EXPECT_NE(overview.find(command.summary), std::string::npos);
    const process::Completed help = cldelta({command.name, "--help"});
    EXPECT_TRUE(help.succeeded());
    EXPECT_NE(help.output.find("cldelta " + command.name, help.output.find("example:")),
              std::string::npos)
        << help.output;
  }
  EXPECT_TRUE(cldelta({"--version"}).output.starts_with("cldelta 0."));
}

TEST_F(Usage, MistakesNameTheirPlaceAndExitTwo) {
  const std::string seed = fixture("seeds/wide-product");
  expect_error({}, "usage:");
  expect_error({"chek"}, "'chek' is not a command");
  expect_error({"check"}, "needs a case");
  expect_error({"check", seed, "--dev", "cpu"}, "`cldelta check --help`");
  expect_error({"check", seed, "--jobs", "0"}, "--jobs needs a whole number");
  expect_error({"check", seed, "--timeout", "1s", "--timeout", "2s"}, "--timeout is given twice");
  expect_error({"check", seed, "--global", "4,0"}, "--global needs");
  expect_error({"check", seed, "--allow", "races"}, "data-race");
  expect_error({"check", seed, "--arg", "nobody=1"}, "nobody");
  expect_error({"check", seed, "--device", "abacus"}, "abacus");
  expect_error({"check", "absent.cl"}, "absent.cl");
  write("bad.cl", "/* cldelta\nglobal = [4\n*/\nkernel void k() {}\n");
  expect_error({"check", "bad.cl"}, "bad.cl:");
  expect_error({"check", fixture("tests/oracle/rulings/work-group-too-large"), "--device", "pocl"},
               "no device could run it");
}

TEST_F(Check, ExitsWithTheGravestVerdict) {
  const std::string right = fixture("seeds/triangle-sqrt"), wrong = fixture("seeds/wide-product");
  const std::string open = fixture("tests/oracle/rulings/contradicted-expectation");
  const std::string racy = fixture("tests/cases/ub-race-lockstep-sum");
  const auto code = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"check", "--device", simulated::selector()});
    return cldelta(words).code;
  };
  EXPECT_EQ(code({right}), 0);
  EXPECT_EQ(code({right, open}), 4);
  EXPECT_EQ(code({wrong, open, right}), 1);
  EXPECT_EQ(code({wrong, racy}), 3);
  EXPECT_EQ(code({wrong, "absent.cl"}), 2);
}

TEST_F(Check, PrintsOneJsonDocument) {
  const std::string racy = fixture("tests/cases/ub-race-lockstep-sum");
  const report::Json document =
      json({"check", fixture("seeds/wide-product"), racy, "--device", simulated::selector()}, 3);
  const report::Json& cases = document["cases"];
  ASSERT_EQ(cases.size(), 2);
  EXPECT_EQ(cases[0]["verdict"].get<std::string>(), "wrong-result");
  EXPECT_EQ(cases[0]["reference"].get<std::string>(), "ran");
  EXPECT_TRUE(cases[0]["invalid"].is_null());
  EXPECT_EQ(cases[0]["devices"].at(0)["id"].get<std::string>(), "simulated");
  EXPECT_EQ(cases[1]["file"].get<std::string>(), racy);
  EXPECT_EQ(cases[1]["invalid"]["kind"].get<std::string>(), "data-race");
  EXPECT_GT(cases[1]["invalid"]["line"].get<std::uint64_t>(), 0);
}

TEST_F(Check, InfersTheLaunchOfABareKernelAndSavesIt) {
  write("bare.cl",
        "kernel void k(global int *out, int n) { out[get_global_id(0)] = 1000000 * n; }");
  const process::Completed done = cldelta({"check", "bare.cl", "--device", "none", "--global", "4",
                                           "--arg", "n=3", "--save", "case.cl"});
  EXPECT_EQ(done.code, 0) << done.output << done.errors;
  EXPECT_NE(done.output.find("assuming --arg 'out="), std::string::npos) << done.output;
  EXPECT_EQ(cldelta({"check", "case.cl", "--device", "none"}).output,
            "case.cl: ok (4 of 4 outputs judged)\n");
  EXPECT_EQ(cldelta({"check", "case.cl", "--device", "none", "--arg", "n=3000"}).code, 3);
  expect_error({"check", "bare.cl", "--save", "bare.cl"}, "would replace");
}

TEST_F(Check, WhatOclgrindReportsIsANote) {
  if (!tests::has_oclgrind()) GTEST_SKIP() << "Oclgrind is not installed";
  write("bare.cl",
        "kernel void k(global int *out, int n) { int at = 0; for (int i = 0; i < n; i++) at += "
        "9000; out[at] = 1; }");
  const report::Json checked =
      json({"check", "bare.cl", "--device", "oclgrind", "--step-limit", "1", "--global", "1",
            "--arg", "out={count=4}", "--arg", "n=5"},
           4)["cases"][0];
  EXPECT_TRUE(checked["invalid"].is_null());
  EXPECT_NE(checked["notes"].dump().find("Oclgrind reports: Invalid write"), std::string::npos);
}

}  // namespace
}  // namespace cldelta::cli
