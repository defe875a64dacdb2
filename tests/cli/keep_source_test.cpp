#include <set>

#include "cli/program.h"
#include "simulated/device.h"

namespace cldelta::cli {
namespace {

/// Valid as it is. Line 11 lacks the guard of line 10, and line 12 overflows on large data.
constexpr std::string_view half_guarded = R"(/* cldelta
global = [64]
local = [16]
[args]
out = { count = 64 }
in = { count = 64, range = [0, 1] }
n = 64
*/
kernel void k(global int *out, global const int *in, int n) {  // My   own  spacing.
  int i = get_global_id(0), x = 0; if (i < n) x = in[i];
  out[i] = x;
  if (i < n) out[i] = x * x;
}
)";

/// Correct for every width and height, with a padded input, a table and a result for each group.
constexpr std::string_view well_guarded = R"(/* cldelta
global = [16, 8]
local = [4, 4]
[args]
out = { count = 128 }
in = { count = 180, range = [0, 0.5] }
weights = { count = 3, fill = 0.25 }
done = { count = 8 }
width = 16
height = 8
*/
kernel void k(global float *out, global const float *in, constant float *weights, global int *done,
              int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  if (get_local_id(0) + get_local_id(1) == 0)
    done[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = 1;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int j = 0; j < 3; ++j) sum += weights[j] * in[(y + j) * (width + 2) + x + j];
  out[y * width + x] = sum;
}
)";

class KeepSource : public tests::ProgramTest {
 protected:
  KeepSource() { write("k.cl", half_guarded); }

  static std::vector<std::string> fuzz(const std::string& folder,
                                       std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"fuzz", "-o", folder, "--seeds", "k.cl", "--keep-source",
                                 "--random-seed", "1", "--device", "none", "--count", "300"});
    return flags;
  }

  static std::set<std::string> faults_in(const report::Json& done, bool unusual) {
    std::set<std::string> faults;
    for (const report::Json& fault : done["kernel_faults"])
      if (fault["unusual"].get<bool>() == unusual)
        faults.insert(fault["kind"].get<std::string>() + " " + fault["line"].dump());
    return faults;
  }
};

using Faults = std::set<std::string>;

TEST_F(KeepSource, ReportsEachFaultOnceWithACaseThatShowsIt) {
  const report::Json done = json(fuzz("out", {"--fail-on-finding"}), 1);
  EXPECT_EQ(done["tests"], 1);
  EXPECT_EQ(done["inputs"], 300);
  EXPECT_EQ(faults_in(done, false), Faults{"out-of-bounds 11"});
  EXPECT_EQ(faults_in(done, true), Faults{"signed-overflow 12"});
  for (const report::Json& fault : done["kernel_faults"]) {
    const auto file = fault["file"].get<std::string>();
    EXPECT_EQ(fault["changes"].size(), 1U);
    EXPECT_EQ(json({"check", file, "--device", "none"}, 3)["cases"][0]["invalid"]["kind"],
              fault["kind"]);
    EXPECT_TRUE(
        process::read_file(path(file)).ends_with(half_guarded.substr(half_guarded.find("kernel"))));
    EXPECT_NE(process::read_file(path("out/report.html")).find(fault["id"].get<std::string>()),
              std::string::npos);
  }
  EXPECT_EQ(json({"report", "out"})["kernel_faults"], done["kernel_faults"]);
}

TEST_F(KeepSource, VariesWhatTheUserSaysTheProgramVaries) {
  EXPECT_TRUE(
      json(fuzz("pinned", {"--pin", "n,in", "--fail-on-finding"}))["kernel_faults"].empty());
  const report::Json wide =
      json(fuzz("wide", {"--pin", "global", "--pin", "n", "--vary", "in=0..100000"}));
  EXPECT_EQ(faults_in(wide, false), Faults{"signed-overflow 12"});
  EXPECT_TRUE(
      json(fuzz("narrow", {"--vary", "n=1..64", "--vary", "in=-9..9"}))["kernel_faults"].empty());

  expect_error(fuzz("bad", {"--pin", "m"}), "use one of: global, in, local, n, options, out");
  expect_error(fuzz("bad", {"--vary", "n=5..1"}), "NAME=LOW..HIGH");
  expect_error(fuzz("bad", {"--vary", "n=0.2..0.8"}), "no int lies in that range");
  expect_error({"fuzz", "-o", "bad", "--pin", "n"}, "--pin needs --keep-source");
}

TEST_F(KeepSource, KeepsTiedSizesTogether) {
  write("k.cl", well_guarded);
  EXPECT_TRUE(json(fuzz("out"))["kernel_faults"].empty());
}

TEST_F(KeepSource, ResumesAndMergesOnlyTheSameCampaign) {
  const report::Json first = json(fuzz("a", {"--shard", "0/2"}));
  std::filesystem::remove_all(path("a/kernel-faults"));
  EXPECT_EQ(json(fuzz("a", {"--shard", "0/2"}))["kernel_faults"], first["kernel_faults"]);
  EXPECT_TRUE(exists(path(first["kernel_faults"][0]["file"].get<std::string>())));
  expect_error(fuzz("a", {"--shard", "0/2", "--pin", "n"}), "give another folder");

  const report::Json second = json(fuzz("b", {"--shard", "1/2"}));
  const report::Json merged = json({"merge", "a", "b", "a", "-o", "all"});
  EXPECT_EQ(merged["kernel_faults"][0]["hits"], first["kernel_faults"][0]["hits"].get<int>() +
                                                    second["kernel_faults"][0]["hits"].get<int>());
  EXPECT_TRUE(exists(path(merged["kernel_faults"][0]["file"].get<std::string>())));
}

TEST_F(KeepSource, FindsADriversFaultToo) {
  environment = {"CLDELTA_SIMULATED_FAULTS=narrow-product"};
  write("k.cl", R"(/* cldelta
global = [8]
[args]
out = { count = 8 }
in = { count = 8, range = [0, 1] }
*/
kernel void k(global ulong *out, global const ulong *in) { out[get_global_id(0)] = in[get_global_id(0)] * 1000; }
)");
  const report::Json done =
      json({"fuzz", "-o", "out", "--seeds", "k.cl", "--keep-source", "--random-seed", "1",
            "--device", simulated::selector(), "--count", "12", "--no-reduce", "--pin",
            "global,local,options", "--vary", "in=0..100000000"});
  EXPECT_EQ(done["inputs"], 12);
  ASSERT_EQ(done["findings"].size(), 1U);
  EXPECT_EQ(done["findings"][0]["verdict"], "wrong-result");
}

TEST_F(KeepSource, GeneratesValidInputsAndSetsFaultyOnesApart) {
  const report::Json done =
      json({"generate", "-o", "out", "--count", "30", "--seeds", "k.cl", "--keep-source"});
  std::vector<std::string> check = done["files"].get<std::vector<std::string>>();
  std::set<std::string> texts;
  for (const std::string& file : check) texts.insert(process::read_file(path(file)));
  EXPECT_EQ(check.size(), 30U);
  EXPECT_GT(texts.size(), 25U);
  for (const std::string& text : texts)
    EXPECT_NE(text.find("// My   own  spacing."), std::string::npos);
  check.insert(check.end(), {"--device", "none"});
  check.insert(check.begin(), "check");
  EXPECT_EQ(json(check)["cases"].size(), 30U);
  EXPECT_EQ(faults_in(done, false), Faults{"out-of-bounds 11"});
}

}  // namespace
}  // namespace cldelta::cli
