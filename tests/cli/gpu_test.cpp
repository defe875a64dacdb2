// The simulated driver poses as a GPU here. No test hangs a real one.

#include "case/load.h"
#include "cli/program.h"
#include "generator/features.h"
#include "simulated/device.h"

namespace cldelta::cli {
namespace {

class SimulatedGpu : public tests::ProgramTest {
 protected:
  std::vector<std::string> on_gpu(const std::string& faults, std::vector<std::string> words) {
    environment = {"CLDELTA_SIMULATED_TYPE=gpu", "CLDELTA_SIMULATED_FAULTS=" + faults};
    words.insert(words.end(),
                 {"--device", simulated::selector(), "--timeout", "4s", "--jobs", "1"});
    return words;
  }
  std::string read(const std::string& name) const { return process::read_file(path(name)); }
  void write_seed(const std::string& name, const std::string& body) const {
    std::filesystem::create_directories(path("seeds"));
    write("seeds/" + name,
          "/* cldelta\nglobal = [1]\n[args]\nout = { count = 2 }\nx = 40\n*/\n"
          "kernel void k(global int *out, int x) {\n" +
              body + "\n}\n");
  }
};

#define EXPECT_SAYS(text, phrase) EXPECT_PRED_FORMAT2(testing::IsSubstring, phrase, text)

TEST_F(SimulatedGpu, AHangIsAFindingThatCutsTheCampaignShortUnlessItIsKept) {
  write_seed("hangs.cl", "out[0] = rhadd(x, 2);");
  std::vector<std::string> fuzz = on_gpu("launch-hang", {"fuzz", "-o", "out", "--seeds", "seeds",
                                                         "--count", "12", "--random-seed", "1"});
  const process::Completed first = cldelta(fuzz);
  EXPECT_EQ(first.code, 0) << first.errors;
  EXPECT_SAYS(first.errors, "its first hang ends the campaign");
  EXPECT_SAYS(first.output, "cut short");
  EXPECT_SAYS(read("out/report.html"), "cut short");
  EXPECT_SAYS(read("out/report.html"), "seen once, in the phase run");

  const report::Json resumed = json(fuzz);
  EXPECT_TRUE(resumed["cut_short"].get<bool>());
  EXPECT_EQ(resumed["devices"][0]["verdicts"]["hang"].get<int>(), 1);
  ASSERT_EQ(resumed["findings"].size(), 1);
  EXPECT_EQ(resumed["findings"][0]["hits"].get<int>(), 1);
  const std::string folder = resumed["findings"][0]["dir"].get<std::string>();
  const report::Json stored = report::Json::parse(read(folder + "/finding.json"));
  EXPECT_TRUE(stored.value("seen_once", false));
  EXPECT_EQ(stored.value("phase", ""), "run");
  EXPECT_SAYS(read(folder + "/report.md"), "seen once");
  EXPECT_SAYS(read(folder + "/repro.c"), "rhadd");

  fuzz.emplace_back("--keep-hung-gpu");
  const report::Json kept = json(fuzz);
  EXPECT_FALSE(kept["cut_short"].get<bool>());
  EXPECT_EQ(kept["tests"].get<int>(), 12);
}

TEST_F(SimulatedGpu, WithKeepHungGpuTestingGoesOnAfterAHang) {
  write_seed("hangs.cl", "out[0] = rhadd(x, 2);");
  const report::Json done =
      json(on_gpu("launch-hang", {"fuzz", "-o", "out", "--seeds", "seeds", "--count", "20",
                                  "--random-seed", "1", "--keep-hung-gpu", "--no-reduce"}));
  EXPECT_EQ(done["tests"].get<int>(), 20);
  EXPECT_FALSE(done["cut_short"].get<bool>());
  int hang_findings = 0;
  for (const report::Json& finding : done["findings"])
    hang_findings += finding["seen_once"].get<bool>();
  EXPECT_EQ(hang_findings, 1) << done.dump(1);
}

TEST_F(SimulatedGpu, CheckReduceAndRegressSayThatAHangWasSeenOnce) {
  write_seed("hangs.cl", "out[0] = rhadd(x, 2);");
  EXPECT_SAYS(cldelta(on_gpu("launch-hang", {"check", "seeds/hangs.cl"})).output, "seen once");
  EXPECT_SAYS(cldelta(on_gpu("launch-hang", {"regress", "seeds"})).output, "seen once");
  const process::Completed reduced =
      cldelta(on_gpu("launch-hang", {"reduce", "seeds/hangs.cl", "-o", "out"}));
  EXPECT_EQ(reduced.code, 0) << reduced.errors;
  EXPECT_SAYS(reduced.output, "is not reduced. It hung the GPU");
  EXPECT_SAYS(read("out/report.md"), "seen once");
}

TEST_F(SimulatedGpu, AMiscompiledLoopIsAWrongResultThatReducesWithoutAHang) {
  write_seed("loop.cl", "out[0] = x * 3 + 1;\nwhile (x > 0) x = hadd(x, 0);\nout[1] = 7;");
  const report::Json done = json(on_gpu("wrong-hadd", {"fuzz", "-o", "out", "--seeds", "seeds",
                                                       "--count", "1", "--random-seed", "1"}));
  EXPECT_FALSE(done["cut_short"].get<bool>());
  ASSERT_EQ(done["findings"].size(), 1) << done.dump(1);
  const report::Json& finding = done["findings"][0];
  EXPECT_EQ(finding["verdict"].get<std::string>(), "wrong-result");
  EXPECT_TRUE(finding["reduced"].get<bool>());
  const std::string reduced = finding["dir"].get<std::string>() + "/reduced.cl";
  EXPECT_EQ(read(reduced).find("* 3"), std::string::npos) << read(reduced);
  EXPECT_EQ(json(on_gpu("wrong-hadd", {"check", reduced}), 1)["cases"][0]["verdict"],
            "wrong-result");
}

TEST_F(SimulatedGpu, LocalAtomicsOf64BitsCanBeLeftOut) {
  const auto kernels_with_one = [&](const std::string& folder, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"generate", "-o", folder, "--count", "8"});
    json(flags);
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(path(folder)))
      if (file.path().extension() == ".cl")
        count += generator::has_all(generator::features_of(cases::load_case(file.path())),
                                    {"local-atomic64"});
    return count;
  };
  EXPECT_EQ(kernels_with_one("only", {"--features", "local-atomic64"}), 8);
  EXPECT_GT(kernels_with_one("with", {"--features", "atom_add:long"}), 0);
  EXPECT_EQ(
      kernels_with_one("without", {"--features", "atom_add:long", "--without", "local-atomic64"}),
      0);
}

}  // namespace
}  // namespace cldelta::cli
