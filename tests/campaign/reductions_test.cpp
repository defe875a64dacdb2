#include "campaign/reductions.h"

#include <gtest/gtest.h>

#include "device/pool.h"
#include "process/scratch.h"

namespace cldelta::campaign {
namespace {

using oracle::Verdict;

finding::Finding found_as(const std::string& fingerprint, std::uint64_t tokens,
                          Verdict verdict = Verdict::wrong_result) {
  return {.verdict = verdict,
          .device = {.id = "cpu", .family = "cpu"},
          .case_text = "not a case",
          .fingerprint = fingerprint,
          .tokens_after = tokens,
          .features = {"goto"}};
}

/// Two wrong results wait: the first is a finding, as the first of its kind.
class ReductionsTest : public testing::Test {
 protected:
  ReductionsTest() { journal.enrol(devices[0]); }

  const history::Entry& entry(const std::string& id) { return ledger.campaign().entries.at(id); }
  void finish(const std::string& id, const std::string& fingerprint) {
    reductions.enter(id, devices[0], {.finding = found_as(fingerprint, 9), .is_final = true}, true);
  }

  const process::ScratchFolder scratch;
  std::vector<std::string> news;
  unsigned rewards = 0;
  const Settings settings{.folder = scratch.path(),
                          .on_news = [this](const std::string& line) { news.push_back(line); }};
  const device::Device devices[1] = {{.id = "cpu", .family = "cpu"}};
  Journal journal{settings, {}};
  Ledger& ledger = journal.ledger();
  device::Pool pool;
  oracle::Oracle judge{pool};
  const process::Cancellation stop{};
  Jobs jobs;
  Investigation investigation{settings,
                              journal,
                              jobs,
                              judge,
                              devices,
                              stop,
                              [this](const auto&, const auto&) { ++rewards; }};
  Suspects suspects{investigation};
  Reductions reductions{investigation, suspects};
  const std::string first = ledger.add(found_as("aaaaaa", 500), false).id;
  const std::string second = ledger.add(found_as("bbbbbb", 400), false).id;
};

TEST_F(ReductionsTest, ANewBugIsAnnouncedAndRewardedAndMakesItsLikeLessNovel) {
  investigation.origins[first] = origin_of({.trials = {{}}}, 0);
  ledger.steering().entries[second].variant_features = {{"goto"}};
  journal.shard().tests = 99;
  ASSERT_EQ(reductions.unreduced().at(1).novelty, 1);
  finish(first, "111111");
  EXPECT_TRUE(entry(first).is_reduced);
  EXPECT_EQ(rewards, 1);
  EXPECT_TRUE(news.at(0).starts_with("found " + first));
  ASSERT_EQ(reductions.unreduced().size(), 1);
  EXPECT_DOUBLE_EQ(reductions.unreduced()[0].novelty, 0.01);
}

TEST_F(ReductionsTest, AKnownBugIsCountedAndNotAnnounced) {
  finish(first, "111111");
  finish(second, "111111");
  const std::string third = ledger.add(found_as("cccccc", 300), false).id;
  reductions.enter(third, devices[0], {.same_as = first}, true);
  EXPECT_EQ(hits_of(entry(first)), 3);
  EXPECT_EQ(journal.tally(devices[0]).known, 2);
  EXPECT_EQ(news.size(), 1);
  EXPECT_EQ(ledger.campaign().entries.size(), 1);
}

TEST_F(ReductionsTest, TimeIsCountedAsKnownOnlyForABugFromOutsideTheCampaign) {
  finding::Finding named = found_as("222222", 9);
  named.features = {"union"};
  named.known_as = {"old-friend"};
  reductions.enter(first, devices[0], {.finding = found_as("111111", 9), .is_final = true}, true,
                   3);
  reductions.enter(second, devices[0], {.finding = named, .is_final = true}, true, 5);
  EXPECT_EQ(journal.shard().seconds_on_known, 5);
  EXPECT_NE(news.at(1).find("this is `old-friend`"), std::string::npos);
}

TEST_F(ReductionsTest, AnUnfinishedOneKeepsItsProgressAndCountsOnlyWithItsFullTime) {
  reductions.enter(first, devices[0], {.finding = found_as("aaaaaa", 200)}, false);
  EXPECT_EQ(reductions.unreduced().at(0).reductions, 0);
  reductions.enter(first, devices[0], {.finding = found_as("aaaaaa", 100)}, true);
  EXPECT_EQ(reductions.unreduced().at(0).reductions, 1);
  EXPECT_EQ(reductions.unreduced().at(0).tokens, 100);
}

TEST_F(ReductionsTest, WhatNoLongerFailsGoesUnlessItIsAFinding) {
  for (const std::string& id : {first, second}) reductions.enter(id, devices[0], {}, true);
  EXPECT_FALSE(ledger.campaign().entries.contains(second));
  EXPECT_EQ(entry(first).reductions, most_reductions);
  EXPECT_EQ(entry(first).finding.notes.size(), 1);
}

TEST_F(ReductionsTest, OtherFailuresBecomeSuspectsButNoHitsOfKnownBugs) {
  const std::string crash = ledger.add(found_as("cccccc", 50, Verdict::compiler_crash), false).id;
  const auto met = [&](Verdict verdict) {
    return Suspect{{{}, &devices[0], {.verdict = verdict}}};
  };
  reductions.enter(first, devices[0],
                   {.is_interrupted = true,
                    .others = {met(Verdict::compiler_crash), met(Verdict::build_failure)}},
                   true);
  EXPECT_EQ(suspects.size(), 1);
  EXPECT_EQ(hits_of(entry(crash)), 1);
}

TEST_F(ReductionsTest, AJobThatThrowsIsChargedAndReportedAndItsEntryPutOff) {
  const std::string hang = ledger.add(found_as("cccccc", 50, Verdict::hang), false).id;
  finding::Finding unreadable = entry(hang).finding;
  unreadable.case_text = "/* cldelta\nno TOML\n*/";
  ledger.improve(hang, unreadable, false);
  reductions.start({.id = hang, .seconds = 10});
  EXPECT_TRUE(reductions.unreduced().at(0).is_being_reduced);
  EXPECT_EQ(reductions.describe(), std::vector<std::string>{hang + " on cpu: 50 tokens"});
  EXPECT_EQ(investigation.hangs_underway, 1);
  while (jobs.running() > 0) jobs.collect(std::chrono::seconds(1));

  EXPECT_TRUE(news.at(0).starts_with("could not reduce " + hang));
  EXPECT_TRUE(reductions.unreduced().at(0).is_put_off);
  EXPECT_FALSE(reductions.unreduced().at(0).is_being_reduced);
  EXPECT_EQ(investigation.hangs_underway, 0);
  const double seconds = journal.shard().time.at("reducing");
  EXPECT_GT(seconds, 0);
  EXPECT_EQ(journal.steering().seconds_on_hangs, seconds);
  EXPECT_NEAR(journal.steering().devices.at("cpu").seconds_reducing_others, seconds, 1e-9);
}

}  // namespace
}  // namespace cldelta::campaign
