#include <csignal>
#include <future>
#include <set>

#include "campaign/store.h"
#include "cli/program.h"
#include "simulated/device.h"
#include "support/processes.h"

namespace cldelta::cli {
namespace {

class Fuzz : public tests::ProgramTest {
 protected:
  Fuzz() { environment = {"CLDELTA_SIMULATED_FAULTS=narrow-product,volatile-atom"}; }

  static std::vector<std::string> fuzz(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"fuzz", "--device", simulated::selector(), "--random-seed", "1"});
    return flags;
  }

  static std::set<std::string> ids_in(const report::Json& document) {
    std::set<std::string> ids;
    for (const report::Json& finding : document["findings"])
      ids.insert(finding["id"].get<std::string>());
    return ids;
  }
};

TEST_F(Fuzz, LeavesEachPlantedBugOnceAsASmallCaseThatFails) {
  const report::Json done = json(fuzz({"-o", "out", "--count", "20", "--fail-on-finding"}), 1);
  EXPECT_EQ(done["tests"].get<std::uint64_t>(), 20);
  EXPECT_EQ(done["waiting"].get<std::uint64_t>(), 0);
  std::multiset<std::string> planted;
  for (const report::Json& finding : done["findings"]) {
    const std::string folder = finding["dir"].get<std::string>();
    SCOPED_TRACE(process::read_file(path(folder + "/report.md")));
    const std::vector<std::string> check = {"check", folder + "/reduced.cl", "--device",
                                            simulated::selector()};
    EXPECT_EQ(json(check, 1)["cases"].at(0)["verdict"].get<std::string>(),
              finding["verdict"].get<std::string>());
    EXPECT_TRUE(exists(path(folder + "/repro.c")));
    EXPECT_NE(process::read_file(path("out/report.html")).find(finding["id"].get<std::string>()),
              std::string::npos);
    // The driver under the simulated one has bugs of its own.
    process::Command unplanted = command(check);
    unplanted.environment = {"CLDELTA_SIMULATED_FAULTS=none"};
    if (!process::run(unplanted).succeeded()) continue;
    planted.insert(finding["verdict"].get<std::string>());
    EXPECT_LT(finding["tokens"].get<std::uint64_t>(), 60);
  }
  EXPECT_EQ(planted, (std::multiset<std::string>{"build-failure", "wrong-result"}));
}

TEST_F(Fuzz, AnUnreducedFindingGivesTheLinesOfItsOwnFile) {
  // The wrapped Oclgrind gives some vectors garbage, which differs from run to run.
  const report::Json done =
      json(fuzz({"-o", "out", "--no-reduce", "--count", "40", "--without", "vector"}));
  int wrong_results = 0;
  for (const report::Json& finding : done["findings"]) {
    if (finding["verdict"].get<std::string>() != "wrong-result") continue;
    const std::string folder = finding["dir"].get<std::string>();
    const report::Json checked =
        json({"check", folder + "/reduced.cl", "--device", simulated::selector()}, 1);
    EXPECT_EQ(report::Json::parse(process::read_file(path(folder + "/finding.json")))["message"]
                  .get<std::string>(),
              checked["cases"].at(0)["devices"].at(0)["message"].get<std::string>());
    ++wrong_results;
  }
  EXPECT_GT(wrong_results, 0);
}

TEST_F(Fuzz, RefusesASecondProcessAndResumesAfterAKill) {
  const std::string mark = "CLDELTA_TEST_MARK=" + path("").string();
  process::Command endless = command(fuzz({"-o", "out", "--no-reduce"}));
  endless.environment.push_back(mark);
  endless.arguments.insert(endless.arguments.begin(),
                           {"sh", "-c", "echo $$ > pid && exec \"$@\"", "sh"});
  auto running = std::async(std::launch::async, [&] { return process::run(endless); });
  EXPECT_TRUE(tests::eventually([&] {
    return exists(path("out/report.html")) &&
           !findings_of(campaign::read_campaign(path("out"))).empty();
  }));
  expect_error(fuzz({"-o", "out"}), "in use by another cldelta");
  const report::Json before = json({"report", "out"});
  kill(std::stoi(process::read_file(path("pid"))), SIGKILL);
  EXPECT_EQ(running.get().code, SIGKILL);
  EXPECT_TRUE(tests::eventually([&] { return tests::processes_marked(mark).empty(); }));

  const std::uint64_t wanted = json({"report", "out"})["tests"].get<std::uint64_t>() + 3;
  const report::Json after =
      json(fuzz({"-o", "out", "--no-reduce", "--count", std::to_string(wanted)}));
  EXPECT_EQ(after["tests"].get<std::uint64_t>(), wanted);
  for (const std::string& id : ids_in(before)) EXPECT_TRUE(ids_in(after).contains(id)) << id;
}

TEST_F(Fuzz, ShardsMergeOnceAndComeFromSlurm) {
  json(fuzz({"-o", "a", "--no-reduce", "--count", "5", "--shard", "0/2"}));
  environment.insert(environment.end(),
                     {"SLURM_ARRAY_TASK_ID=4", "SLURM_ARRAY_TASK_MIN=3", "SLURM_ARRAY_TASK_MAX=4"});
  const report::Json one = json(fuzz({"-o", "b", "--no-reduce", "--count", "5"}));
  expect_error(fuzz({"-o", "b", "--shard", "0/2"}), "holds shard 1/2");

  const report::Json merged = json({"merge", "a", "b", "-o", "all"});
  EXPECT_EQ(merged["tests"].get<std::uint64_t>(), 10);
  EXPECT_EQ(ids_in(merged), ids_in(one));
  EXPECT_EQ(merged["findings"].at(0)["hits"].get<std::uint64_t>(), 2);
  EXPECT_EQ(json({"merge", "b", "a", "all", "-o", "all"}).dump(), merged.dump());
  expect_error({"merge", "a", "-o", "b"}, "campaign of its own");
  expect_error(fuzz({"-o", "all"}), "made by `cldelta merge`");
}

TEST_F(Fuzz, KeepsToItsFeaturesAndNoticesAnotherDriver) {
  write("old.toml", "[[device]]\nname = 'mine'\nselector = 'rusticl'\n");
  write("new.toml", "[[device]]\nname = 'mine'\nselector = 'pocl'\n");
  const auto run = [&](const char* file, const char* count) {
    return json({"fuzz", "-o", "out", "--device-file", file, "--no-reduce", "--count", count,
                 "--features", "switch", "--without", "atomic,goto"});
  };
  run("old.toml", "6");
  EXPECT_NE(run("new.toml", "7")["events"].dump().find("the driver changed"), std::string::npos);
  history::Counts features = total_of(campaign::read_campaign(path("out"))).features;
  EXPECT_EQ(features["switch"], 7);
  EXPECT_EQ(features["atomic"] + features["goto"], 0);
}

TEST_F(Fuzz, MistakesAreRefusedBeforeAnythingIsWritten) {
  expect_error({"fuzz"}, "--output is needed");
  expect_error({"fuzz", "-o", "out", "--device", "none"}, "needs a device");
  expect_error({"fuzz", "-o", "out", "--shard", "3/2"}, "--shard needs");
  expect_error({"fuzz", "-o", "out", "--features", "gotos"}, "gotos");
  expect_error({"fuzz", "-o", "out", "--seeds", "absent"}, "absent");
  expect_error({"fuzz", "-o", "out", "kernel.cl"}, "--seeds kernel.cl");
  expect_error({"report", "out"}, "holds no campaign");
  EXPECT_FALSE(exists(path("out")));
}

}  // namespace
}  // namespace cldelta::cli
