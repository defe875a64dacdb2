#include <fmt/core.h>
#include <gtest/gtest.h>

#include "case/load.h"
#include "corpus/add.h"
#include "corpus/presentation.h"
#include "device/pool.h"
#include "interop/load.h"
#include "process/files.h"
#include "process/scratch.h"
#include "report/finding_folder.h"
#include "simulated/device.h"

namespace cldelta::corpus {
namespace {

using oracle::Verdict;
using Effect = Addition::Effect;

std::string case_computing(std::string_view expression) {
  return fmt::format(
      "/* cldelta\nglobal = [1]\n[args]\nout = {{ count = 1 }}\nx = 6\n*/\n"
      "kernel void k(global int *out, int x) {{ out[0] = {}; }}\n",
      expression);
}

Record record_of(std::string version, Verdict verdict, std::string settings = "") {
  return {.driver = "pocl", .version = version, .settings = settings, .verdict = verdict};
}

TEST(Status, ComparesADriverWithTheNearestEarlierVersion) {
  Status status;
  enter(status, record_of("10.0", Verdict::ok));
  enter(status, record_of("3.1", Verdict::wrong_result));
  enter(status, record_of("10.0", Verdict::hang, "SLOW=1"));
  const auto expected_of = [&](std::string version, std::string settings = "") {
    return nearest_record(status, record_of(version, {}, settings))->verdict;
  };
  EXPECT_EQ(expected_of("1.8"), Verdict::wrong_result);
  EXPECT_EQ(expected_of("9.0"), Verdict::wrong_result);
  EXPECT_EQ(expected_of("10.0"), Verdict::ok);
  EXPECT_EQ(expected_of("11.0"), Verdict::ok);
  EXPECT_EQ(expected_of("11.0", "SLOW=1"), Verdict::hang);
  EXPECT_EQ(nearest_record(status, {.driver = "nvidia", .version = "10.0"}), nullptr);
}

TEST(Status, RemembersThatAVersionOnceFailed) {
  Status status;
  enter(status, record_of("3.1", Verdict::wrong_result));
  EXPECT_TRUE(enter(status, record_of("3.1", Verdict::ok)));
  EXPECT_FALSE(enter(status, record_of("3.1", Verdict::ok)));
  ASSERT_EQ(status.records.size(), 1);
  EXPECT_EQ(status.records[0].earlier_failure, Verdict::wrong_result);
}

TEST(Status, KeepsEachCpuApartAndSaysWhatAFailureDependsOn) {
  using Causes = std::vector<std::string>;
  const auto on = [](std::string cpu, Verdict verdict, std::string settings = "") {
    Record record = record_of("3.1", verdict, settings);
    record.cpu = cpu;
    return record;
  };
  const Record failure = on("old", Verdict::wrong_result);
  Status status;
  enter(status, record_of("3.1", Verdict::wrong_result));
  enter(status, failure);
  EXPECT_EQ(status.records, std::vector{failure});
  enter(status, record_of("4.0", Verdict::ok));
  enter(status, on("other", Verdict::ok, "WIDE=1"));
  EXPECT_EQ(dependencies_of(status, failure), Causes{});
  enter(status, on("new", Verdict::ok));
  EXPECT_EQ(dependencies_of(status, failure), Causes{"cpu"});
  enter(status, on("old", Verdict::ok, "WIDE=1"));
  EXPECT_EQ(dependencies_of(status, failure), (Causes{"settings", "cpu"}));
  EXPECT_EQ(nearest_record(status, on("old", {}))->verdict, Verdict::wrong_result);
  EXPECT_EQ(nearest_record(status, on("new", {}))->verdict, Verdict::ok);
}

TEST(Junit, HoldsAnyLogAsText) {
  const std::string xml =
      to_junit({.results = {{.name = "a\"<.cl",
                             .device = "pocl",
                             .change = Change::newly_failing,
                             .verdict = Verdict::build_failure,
                             .message = "\x1b[1m]]>&\xff"},
                            {.device = "pocl", .change = Change::still_failing}}});
  EXPECT_NE(xml.find("name=\"a&quot;&lt;.cl\""), xml.npos) << xml;
  EXPECT_NE(xml.find(">[1m]]&gt;&amp;\uFFFD</failure>"), xml.npos) << xml;
  EXPECT_NE(xml.find("tests=\"2\" failures=\"1\" errors=\"0\" skipped=\"1\""), xml.npos) << xml;
}

class Corpus : public testing::Test {
 protected:
  std::string path(const std::string& name) const { return scratch_.path() + "/" + name; }

  std::string write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    process::write_file(path(name), text);
    return path(name);
  }

  std::string write_found(const std::string& name, std::string_view expression,
                          const std::string& family, const std::string& fingerprint,
                          Verdict verdict = Verdict::wrong_result) const {
    std::filesystem::create_directories(path("campaign/findings"));
    report::write_finding(path("campaign/findings/" + name),
                          {.verdict = verdict,
                           .device = {.id = family, .family = family, .driver_version = "1.0"},
                           .case_text = case_computing(expression),
                           .traits = {"hadd"},
                           .fingerprint = fingerprint});
    return path("campaign/findings/" + name);
  }

  std::vector<Effect> add(const std::vector<std::string>& sources, bool keep_similar = false) {
    std::vector<Effect> effects;
    for (const Addition& addition : add_to_corpus(sources, path("corpus"), keep_similar))
      effects.push_back(addition.effect);
    return effects;
  }

  std::vector<std::string> files() const { return interop::case_files(path("corpus")); }

 private:
  process::ScratchFolder scratch_;
};

TEST_F(Corpus, KeepsEachBugOnce) {
  write_found("a", "hadd(x, 1)", "pocl", "aaaa");
  const std::string similar = write_found("b", "hadd(x, 2)", "pocl", "aaaa");
  write_found("c", "hadd(x, 1)", "rusticl", "cccc");
  write_found("d", "hadd(x, 3)", "pocl", "dddd");
  EXPECT_EQ(add({path("campaign")}),
            (std::vector{Effect::added, Effect::duplicate, Effect::merged, Effect::added}));
  EXPECT_EQ(add({path("campaign/findings")}), std::vector(4, Effect::duplicate));
  EXPECT_EQ(files().size(), 2);
  const Status status = read_status(path("corpus/pocl-wrong-result-hadd.cl"));
  EXPECT_EQ(status.fingerprints, (std::vector<std::string>{"aaaa", "cccc"}));
  EXPECT_EQ(status.records.size(), 2);
  EXPECT_EQ(add({similar}, true), std::vector{Effect::added});
}

TEST_F(Corpus, GivesACaseItsRightAnswer) {
  const std::string file = write("My kernel.cl", case_computing("x * 7"));
  EXPECT_EQ(add({file, file}), (std::vector{Effect::added, Effect::duplicate}));
  const cases::Case kept = cases::load_case(path("corpus/my-kernel.cl"));
  EXPECT_EQ(kept.expectations.at(0).cells.at(0).nominal, 42);
}

TEST_F(Corpus, AddsNothingIfASourceIsUnfit) {
  const std::string good = write_found("a", "x", "pocl", "aaaa");
  for (const std::string& bad : {write("invalid.cl", case_computing("out[x]")), path("missing"),
                                 write_found("b", "x", "pocl", "bbbb", Verdict::permitted)})
    EXPECT_THROW(add({good, bad}), std::runtime_error) << bad;
  EXPECT_FALSE(std::filesystem::exists(path("corpus")));
}

TEST_F(Corpus, RefusesAStatusThatItCannotRead) {
  for (const char* text :
       {"{", "[]", R"({"version": 2})",
        R"({"version": 1, "records": [{"driver": "pocl", "verdict": "bad"}]})"}) {
    write("k.status.json", text);
    EXPECT_THROW(read_status(path("k.cl")), std::runtime_error) << text;
  }
}

class Regress : public Corpus {
 protected:
  /// On the simulated driver, as one version whose faults come and go.
  Regression run(const std::string& faults, bool update = false) {
    const device::Device device = simulated::find_device(pool_, faults);
    return regress(oracle_, {&device, 1}, files(), {.update = update}, outputs_);
  }

  static std::vector<Change> changes_in(const Regression& regression) {
    std::vector<Change> changes;
    for (const Result& result : regression.results) changes.push_back(result.change);
    return changes;
  }

  process::OutputFiles outputs_;
  device::Pool pool_;
  oracle::Oracle oracle_{pool_};
};

TEST_F(Regress, FollowsABugThroughItsLife) {
  const std::string buggy = write("corpus/a.cl", case_computing("hadd(x, 1)"));
  write("corpus/b.cl", case_computing("x + 1"));
  write("corpus/c.cl", case_computing("out[x]"));
  const auto with_first = [](Change first) {
    return std::vector{first, Change::passing, Change::skipped};
  };
  EXPECT_EQ(changes_in(run("wrong-hadd")), with_first(Change::newly_failing));
  EXPECT_FALSE(std::filesystem::exists(status_path(buggy)));
  EXPECT_EQ(run("wrong-hadd", true).updated.size(), 2);

  const Regression known = run("wrong-hadd", true);
  EXPECT_EQ(changes_in(known), with_first(Change::still_failing));
  EXPECT_TRUE(known.updated.empty());
  EXPECT_EQ(changes_in(run("narrow-product", true)), with_first(Change::fixed));
  EXPECT_EQ(changes_in(run("narrow-product")), with_first(Change::passing));
}

TEST_F(Regress, SharesOneBuildAndGoesOnPastABadFile) {
  for (int i = 0; i < 6; ++i)
    write(fmt::format("corpus/{}.cl", i), case_computing(fmt::format("x * {}", i)));
  write("corpus/3.status.json", "<<<<<<< HEAD");
  const Regression regression = run("wrong-hadd");
  EXPECT_EQ(changes_in(regression), std::vector(5, Change::passing));
  ASSERT_EQ(regression.problems.size(), 1);
  EXPECT_EQ(regression.problems[0].file, path("corpus/3.cl"));
  EXPECT_EQ(oracle_.counts().builds, 1);
}

TEST_F(Regress, BlamesOnlyTheCaseThatBreaksASharedBuild) {
  write("corpus/a.cl", case_computing("x + 1"));
  write("corpus/b.cl", case_computing("(lgamma((float)x), 1)"));
  const Regression regression = run("build-crash");
  EXPECT_EQ(changes_in(regression), (std::vector{Change::passing, Change::newly_failing}));
  EXPECT_EQ(regression.results[1].verdict, Verdict::compiler_crash);
}

}  // namespace
}  // namespace cldelta::corpus
