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

class ReduceUserSource : public tests::ProgramTest {
 protected:
  ReduceUserSource() { environment = {"CLDELTA_SIMULATED_FAULTS=wrong-hadd"}; }

  report::Json reduce(const std::string& file, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"reduce", file, "-o", "out", "--device", simulated::selector()});
    return json(flags);
  }

  int check(const std::string& file) const {
    return cldelta({"check", file, "--device", simulated::selector()}).code;
  }

  process::Completed shell(const std::string& script) const {
    return process::run({{"/bin/sh", "-c", script}, environment, path("")},
                        {.timeout = std::chrono::minutes(5)});
  }

  static std::string places_in(const report::Json& result) {
    std::string places;
    for (const report::Json& line : result["source"]["lines"])
      places += line["file"].get<std::string>() + ':' + line["line"].dump() + ' ';
    return places;
  }
};

TEST_F(ReduceUserSource, NamesLinesThroughIncludesAndWritesAPatchThatCures) {
  std::filesystem::create_directories(path("app/a"));
  std::filesystem::create_directories(path("app/b"));
  write("app/a/util.h", "int twice(int x) {\n  return x * 2;\n}\n");
  write("app/b/util.h",
        "#pragma once\r\n#if 0\r\n#line 900 \"skipped.h\"\r\n#endif\r\n// The mean.\r\n"
        "int mean(int x, int y) {\r\n  int sum = x - y;\r\n  return hadd(sum, y);\r\n}");
  write("app/main.cl",
        "/* cldelta\nglobal = [4]\nargs.out = { count = 4, range = [3, 5] }\n*/\n"
        "#line 50 \"shader.in\"\n#include \"a/util.h\"\n#include \"b/util.h\"\n"
        "kernel void smooth(global int *out) {\n  int me = get_global_id(0);\n"
        "  int x = twice(out[me]);\n  out[me] = mean(x, me) + mean(me, 1);\n}\n");
  const report::Json result = reduce("app/main.cl");
  EXPECT_EQ(result["source"]["kernel"], "smooth");
  EXPECT_EQ(places_in(result), "app/b/util.h:8 shader.in:52 shader.in:55 ");
  const std::string report = process::read_file(path("out/report.md"));
  EXPECT_NE(report.find("shader.in:55 (app/main.cl:11)"), std::string::npos) << report;

  EXPECT_EQ(result["source"]["workarounds"].at(0)["patch_file"], "workaround-1.patch");
  const process::Completed patched = shell("patch --binary -p0 --fuzz=0 < out/workaround-1.patch");
  ASSERT_TRUE(patched.succeeded()) << patched.output << patched.errors;
  EXPECT_EQ(check("app/main.cl"), 0);

  // A later result does not leave the earlier one's patch behind.
  write("other.cl", process::read_file(path("out/reduced.cl")));
  reduce("other.cl", {"--no-triggers"});
  EXPECT_FALSE(std::filesystem::exists(path("out/workaround-1.patch")));
}

TEST_F(ReduceUserSource, KeepsTrackOfLinesWhileItCutsText) {
  write("text.cl",
        "/* cldelta\nglobal = [1]\nargs.out = { count = 2 }\n*/\n#define ONE 1\n"
        "kernel void k(global int *out) {\n  out[1] = 5;\n  out[0] = hadd(ONE, ((7)));\n  "
        "out[1]++;\n}\n");
  EXPECT_EQ(places_in(reduce("text.cl", {"--no-triggers", "--test", "grep -q '( *( *7'"})),
            "text.cl:6 text.cl:8 ");
}

constexpr std::string_view large_case = R"(/* cldelta
global = [2048]
local = [16]
args.out = { count = 262144 }
args.in = { count = 262144, range = [0, 1] }
*/
kernel void k(global int *out, global const int *in) {
  int i = (get_group_id(0) * 16 + get_local_id(0)) * 128;
  out[i] = in[i] == 128000 ? hadd(in[i], 3) : in[i] * 7;
}
)";

TEST_F(ReduceUserSource, CutsALargeCaseToOneGroupEvenWithNoTimeLeft) {
  write("large.cl", large_case);
  const report::Json hurried = reduce("large.cl", {"--for", "1ms"});
  EXPECT_FALSE(hurried["finished"].get<bool>());
  EXPECT_NE(process::read_file(path("out/reduced.cl")).find("global = [16]"), std::string::npos);
  for (const auto& entry : std::filesystem::directory_iterator(path("out")))
    EXPECT_LT(entry.file_size(), 100'000u) << entry.path();
  EXPECT_EQ(check("out/reduced.cl"), 1);

  const report::Json result = reduce("large.cl");
  EXPECT_LT(result["tokens_after"].get<int>(), 25);
  EXPECT_EQ(places_in(result), "large.cl:7 large.cl:9 ");
  ASSERT_TRUE(shell("patch -p0 < out/workaround-1.patch").succeeded());
  EXPECT_EQ(check("large.cl"), 0);
}

TEST_F(ReduceUserSource, LargeDataOfTheReproducerGoesToFiles) {
  write("wide.cl",
        "/* cldelta\nglobal = [8192]\nargs.out = { count = 8192, range = [0.5, 1] }\n*/\n"
        "kernel void k(global float *out) {\n  int i = get_global_id(0);\n"
        "  out[i] = i == 5000 ? hadd(i, 2) : i % 2 ? sqrt(out[i]) : out[i];\n}\n");
  reduce("wide.cl", {"--for", "1ms"});
  EXPECT_LT(std::filesystem::file_size(path("out/repro.c")), 20'000u);
  const process::Completed built =
      shell("cc -std=c99 -Wall -Wextra -Werror out/repro.c -lOpenCL -o out/repro");
  ASSERT_TRUE(built.succeeded()) << built.errors;
  const std::string simulated = "OCL_ICD_VENDORS=" + simulated::selector().substr(4);
  const process::Completed wrong = shell("cd out && " + simulated + " ./repro");
  EXPECT_EQ(wrong.code, 1);
  EXPECT_NE(wrong.output.find("out[5000]: expected 2501, actual 2502"), std::string::npos)
      << wrong.output;
  EXPECT_NE(wrong.output.find("1 scalars are wrong"), std::string::npos) << wrong.output;
  EXPECT_EQ(shell(simulated + " out/repro").code, 2);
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
