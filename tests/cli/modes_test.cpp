#include <fmt/core.h>

#include "cli/program.h"
#include "simulated/device.h"

namespace cldelta::tests {
namespace {

using Modes = ProgramTest;

TEST_F(Modes, AreListedAndSelectedByTheirIds) {
  write("devices.toml", "[[device]]\nname = 'soft'\nselector = 'rusticl'\n");
  const report::Json listed =
      json({"devices", "--device-file", "devices.toml", "--variants"})["devices"];
  ASSERT_GT(listed.size(), 1u);
  const report::Json again = json({"devices", "--device-file", "devices.toml", "--device",
                                   listed.back()["selector"]})["devices"];
  EXPECT_EQ(again, report::Json::array({listed.back()}));
  expect_error({"devices", "--device", "rusticl+cbs"}, "rusticl has no mode cbs");
}

TEST_F(Modes, ABugThatDependsOnSettingsSaysSoAndIsNotTakenForFixed) {
  write("devices.toml", fmt::format(R"(
[[device]]
name = "faulty"
selector = '{0}'
environment.CLDELTA_SIMULATED_FAULTS = "seeds"
[[device]]
name = "sound"
selector = '{0}'
environment.CLDELTA_SIMULATED_FAULTS = "none"
[[device]]
name = "faultier"
selector = '{0}'
environment.CLDELTA_SIMULATED_FAULTS = "seeds,wrong-hadd"
)",
                                    simulated::selector()));
  json({"reduce", source_path("seeds/wide-product.cl"), "-o", "out", "--device-file",
        "devices.toml"});
  const std::string report = process::read_file(path("out/report.md"));
  for (const char* part : {"| CPU | ", "The bug depends on the settings",
                           "| sound | CLDELTA_SIMULATED_FAULTS=none | ok |"})
    EXPECT_NE(report.find(part), std::string::npos) << report;

  std::filesystem::path status = path(json({"corpus", "add", "out"})["cases"][0]["file"]);
  const report::Json failure = report::Json::parse(
      process::read_file(status.replace_extension(".status.json")))["records"][1];
  EXPECT_EQ(failure["depends_on"], report::Json::array({"settings"}));
  EXPECT_TRUE(failure.contains("cpu"));
  const report::Json results = json({"regress", "--device-file", "devices.toml"})["results"];
  EXPECT_EQ(results[0]["status"], "still-failing");
  EXPECT_EQ(results[1]["status"], "passing");
  EXPECT_EQ(results[2]["status"], "still-failing");
}

}  // namespace
}  // namespace cldelta::tests
