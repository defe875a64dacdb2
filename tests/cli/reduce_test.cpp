#include "cli/program.h"
#include "simulated/device.h"

namespace cldelta::cli {
namespace {

using ReduceCommand = tests::ProgramTest;

TEST_F(ReduceCommand, WritesAFindingThatStillFailsAndLeavesItsInputAlone) {
  const std::string text = process::read_file(tests::source_path("seeds/wide-product.cl"));
  write("product.cl", text);
  const report::Json result =
      json({"reduce", "product.cl", "-o", "out", "--device", simulated::selector()});
  EXPECT_EQ(result["verdict"].get<std::string>(), "wrong-result");
  EXPECT_LT(result["tokens_after"].get<std::uint64_t>(),
            result["tokens_before"].get<std::uint64_t>());
  EXPECT_GT(result["kernels_compiled"].get<std::uint64_t>(), 0u);
  EXPECT_NE(process::read_file(path("out/report.md")).find("is not a literal"), std::string::npos);
  EXPECT_TRUE(std::filesystem::exists(path("out/repro.c")));
  EXPECT_EQ(cldelta({"check", "out/reduced.cl", "--device", simulated::selector()}).code, 1);

  EXPECT_EQ(process::read_file(path("product.cl")), text);
  expect_error({"reduce", "out/reduced.cl", "-o", "out"}, "would replace out/reduced.cl");
}

TEST_F(ReduceCommand, SaysWhenThereIsNothingToReduce) {
  const std::string valid = tests::source_path("tests/cases/rotate-idiom.cl");
  EXPECT_EQ(
      json({"reduce", valid, "-o", "out", "--device", "none"}, 1)["verdict"].get<std::string>(),
      "ok");
  EXPECT_FALSE(std::filesystem::exists(path("out")));
  expect_error({"reduce", valid}, "output");
  expect_error({"reduce", "-o", "out"}, "needs one case");
}

TEST_F(ReduceCommand, ReducesAnInvalidKernelWithoutADevice) {
  const std::string racy = tests::source_path("tests/cases/ub-race-lockstep-sum.cl");
  const report::Json result = json({"reduce", racy, "-o", "out", "--device", "none"});
  EXPECT_EQ(result["verdict"].get<std::string>(), "invalid");
  EXPECT_LT(result["tokens_after"].get<std::uint64_t>(),
            result["tokens_before"].get<std::uint64_t>() / 2);
  const report::Json checked = json({"check", "out/reduced.cl", "--device", "none"}, 3);
  EXPECT_EQ(checked["cases"].at(0)["invalid"]["kind"].get<std::string>(), "data-race");
}

}  // namespace
}  // namespace cldelta::cli
