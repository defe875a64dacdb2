// The ledger, steering, the store and merging, which need no device.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "campaign/failure_rates.h"
#include "campaign/ledger.h"
#include "campaign/merge.h"
#include "campaign/rows.h"
#include "case/load.h"
#include "process/files.h"
#include "process/scratch.h"
#include "report/campaign.h"
#include "support/paths.h"

namespace cldelta::campaign {
namespace {

namespace fs = std::filesystem;
using oracle::Verdict;

/// As much of a case as it takes to be known as cldelta's own.
std::string case_saying(const std::string& remark) {
  return "/* cldelta\nversion = 1\nglobal = [1]\n*/\n// " + remark;
}

finding::Finding failure(const std::string& fingerprint, std::uint64_t tokens = 100,
                         Verdict verdict = Verdict::wrong_result) {
  return {.verdict = verdict,
          .device = {.id = "pocl", .family = "pocl"},
          .case_text = case_saying(fingerprint + " in " + std::to_string(tokens)),
          .fingerprint = fingerprint,
          .tokens_after = tokens,
          .features = {generator::Feature("only-in-" + fingerprint)}};
}

Ledger new_ledger(const std::string& shard) {
  return Ledger({{{.id = shard, .tests = 5, .seconds = 1}}});
}

/// Enters a failure and ends its reduction.
std::string reduce_to(Ledger& ledger, const std::string& before, const finding::Finding& after) {
  const std::string id = ledger.add(failure(before), false).id;
  return ledger.conclude(id, after).id;
}

std::string summary(const history::Campaign& campaign) {
  return report::to_json(campaign, "").dump();
}

TEST(Ledger, OnlyTheFirstOfAKindIsAFindingBeforeItIsReduced) {
  Ledger ledger = new_ledger("s");
  const std::string first = ledger.add(failure("aaaaaa"), false).id;
  EXPECT_FALSE(ledger.add(failure("bbbbbb"), false).is_finding);
  EXPECT_TRUE(ledger.add(failure("cccccc", 100, Verdict::compiler_crash), false).is_finding);
  EXPECT_EQ(ledger.conclude(first, failure("111111", 9)).id, "pocl-wrong-result-aaaaaa");
}

TEST(Ledger, JoinsWhatReducesToOneBugAndThenSteersAwayFromIt) {
  Ledger ledger = new_ledger("s");
  const std::string id = reduce_to(ledger, "aaaaaa", failure("111111", 9));
  EXPECT_TRUE(ledger.avoided_on("pocl").empty());
  EXPECT_EQ(reduce_to(ledger, "bbbbbb", failure("111111", 9)), id);
  EXPECT_NE(reduce_to(ledger, "cccccc", failure("222222", 9)), id);
  EXPECT_EQ(ledger.campaign().entries.size(), 2);
  EXPECT_EQ(hits_of(ledger.campaign().entries.at(id)), 2);
  EXPECT_EQ(ledger.avoided_on("pocl"), std::vector<generator::Features>{{"only-in-111111"}});
  EXPECT_TRUE(ledger.avoided_on("rusticl").empty());
}

TEST(Ledger, KnowsACrashByItsSignatureButNotAWrongResult) {
  Ledger ledger = new_ledger("s");
  const finding::Finding crash = failure("aaaaaa", 100, Verdict::compiler_crash);
  ledger.add(crash, false);
  ledger.add(failure("bbbbbb"), false);
  EXPECT_TRUE(ledger.obvious_match(kind_of(crash), {}));
  EXPECT_FALSE(
      ledger.obvious_match({"pocl", Verdict::compiler_crash, oracle::Signature("another")}, {}));
  EXPECT_FALSE(ledger.obvious_match({"pocl", Verdict::wrong_result}, {}));
}

TEST(FailureRates, BlameTheFeatureThatFailsAndNotItsCompanyUntilTheyForget) {
  FailureRates rates;
  for (int round = 0; round < 6; ++round) {
    rates.observe({"barrier", "goto"}, true);
    rates.observe({"barrier", "goto", "union"}, true);
    rates.observe({"barrier"}, false);
    rates.observe({"sqrt"}, round % 3 == 0);
  }
  EXPECT_EQ(rates.worst(), std::vector<generator::Features>{{"goto"}});
  for (int test = 0; test < 3000; ++test) rates.observe({"sqrt"}, false);
  EXPECT_TRUE(rates.worst().empty());
}

TEST(Store, KeepsFoldersInStepAndMakesLostOnesAgain) {
  const process::ScratchFolder scratch;
  const fs::path findings = scratch.path() + "/findings";
  Ledger ledger = new_ledger("s");
  const std::string kept = reduce_to(ledger, "aaaaaa", failure("111111", 9));
  const std::string duplicate = ledger.add(failure("bbbbbb"), true).id;
  const std::string waiting = ledger.add(failure("cccccc"), false).id;
  Store(scratch.path()).save(ledger.campaign(), ledger.take_changes());
  EXPECT_TRUE(exists(findings / duplicate / "report.md"));
  EXPECT_FALSE(exists(findings / waiting));

  ledger.join(duplicate, kept);
  Store(scratch.path()).save(ledger.campaign(), ledger.take_changes());
  EXPECT_FALSE(exists(findings / duplicate));
  fs::remove_all(findings);
  EXPECT_EQ(summary(Store(scratch.path()).load()), summary(ledger.campaign()));
  EXPECT_EQ(process::read_file(findings / kept / "reduced.cl"), case_saying("111111 in 9"));
}

TEST(Store, RefusesALaterFormatAndAFileThatIsNoStore) {
  const process::ScratchFolder scratch;
  EXPECT_THROW(read_campaign(scratch.path()), std::runtime_error);
  Database(scratch.path() + "/campaign.sqlite").query("PRAGMA user_version = 4");
  EXPECT_THROW(Store{scratch.path()}, std::runtime_error);
  process::write_file(scratch.path() + "/campaign.sqlite", "some other file of that name");
  EXPECT_THROW(Store{scratch.path()}, std::runtime_error);
}

// format-1.sql is a campaign on Rusticl, as the first release stored it.
TEST(Store, OpensFormatOneWholeAndGoesOnFromIt) {
  const process::ScratchFolder scratch;
  std::istringstream statements(
      process::read_file(tests::source_path("tests/campaign/format-1.sql")));
  for (std::string statement; std::getline(statements, statement);)
    Database(scratch.path() + "/campaign.sqlite").query(statement);

  Database database(scratch.path() + "/campaign.sqlite");
  const std::string seed =
      "/* cldelta\nglobal = [1]\n[args]\nout = { count = 1 }\n*/\n"
      "kernel void k(global int *out) { int one = 1; out[0] = one; }";
  database.query("INSERT INTO seeds VALUES ('rusticl', ?)", {seed});

  // Reading leaves the format alone, and gives back each row as it was stored.
  for (const auto& [id, entry] : read_campaign(scratch.path()).entries) {
    EXPECT_EQ(row_of(entry), database.query("SELECT data FROM entries WHERE id = ?", {id})[0][0]);
    EXPECT_EQ(entry.finding.mismatches.at(0).scalar, lang::Scalar::f32);
  }
  EXPECT_EQ(row_of(read_campaign(scratch.path()).shards.at(0)),
            database.query("SELECT data FROM shards")[0][0]);
  EXPECT_EQ(database.query("PRAGMA user_version")[0][0], "1");

  generator::Pool pool = generator::make_pool({cases::parse_case(seed, "given")}, {});
  generator::add_kept_seeds(pool, Store(scratch.path()).seeds("rusticl"));
  ASSERT_EQ(pool.seeds.size(), 2);
  EXPECT_EQ(pool.seeds[1]->knowledge.facts.size(), 1);
  EXPECT_TRUE(Store(scratch.path()).steering().devices.empty());

  Ledger ledger(Store(scratch.path()).load());
  const std::vector<const history::Entry*> findings = findings_of(ledger.campaign());
  ASSERT_EQ(findings.size(), 2);
  EXPECT_EQ(total_of(ledger.campaign()).tests, 12);
  for (const history::Entry* entry : findings) {
    const fs::path folder = fs::path(scratch.path()) / "findings" / entry->id;
    EXPECT_NE(process::read_file(folder / "reduced.cl").find("kernel void"), std::string::npos);
    EXPECT_TRUE(exists(folder / "repro.c"));
  }

  const history::Entry first = *findings.front();
  finding::Finding again = first.finding;
  again.fingerprint = "abcdef";
  const std::string id = ledger.add(again, false).id;
  again.features = first.reduced_features.at(0);
  EXPECT_EQ(ledger.conclude(id, again).id, first.id);
  Store(scratch.path()).save(ledger.campaign(), ledger.take_changes());
  EXPECT_EQ(hits_of(read_campaign(scratch.path()).entries.at(first.id)), hits_of(first) + 1);
}

TEST(Merge, JoinsDuplicatesOnceAndFollowsAShardThatGoesOn) {
  Ledger one = new_ledger("one"), two = new_ledger("two");
  const std::string id = reduce_to(one, "aaaaaa", failure("111111", 20));
  reduce_to(two, "bbbbbb", failure("111111", 9));
  const std::string open = two.add(failure("cccccc"), true).id;

  history::Campaign merged;
  absorb(merged, one.campaign());
  absorb(merged, two.campaign());
  EXPECT_EQ(total_of(merged).tests, 10);
  EXPECT_EQ(merged.entries.size(), 2);
  EXPECT_EQ(hits_of(merged.entries.at(id)), 2);
  EXPECT_EQ(merged.entries.at(id).finding.tokens_after, 9);

  const history::Campaign once = merged;
  absorb(merged, two.campaign());
  absorb(merged, once);
  EXPECT_EQ(summary(merged), summary(once));

  two.conclude(open, failure("333333", 7));
  two.shards()[0].seconds = 2;
  absorb(merged, two.campaign());
  EXPECT_EQ(merged.entries.size(), 2);
  EXPECT_EQ(hits_of(merged.entries.at(id)), 2);
  EXPECT_EQ(merged.entries.at(open).finding.fingerprint, "333333");
}

/// One bug, first reduced to 111111 and then to the smaller 222222.
std::string reduce_to_two_forms(Ledger& ledger) {
  reduce_to(ledger, "aaaaaa", failure("111111", 20));
  finding::Finding smaller = failure("222222", 9);
  smaller.features = {"only-in-111111"};
  smaller.triggers = {{.description = "passes without the loop"}};
  return ledger.conclude(ledger.add(failure("bbbbbb"), false).id, smaller).id;
}

TEST(Ledger, KnowsAFindingByItsEvidenceAlsoAfterAResume) {
  const process::ScratchFolder scratch;
  Ledger ledger = new_ledger("s");
  const std::string id = reduce_to_two_forms(ledger);
  Store(scratch.path()).save(ledger.campaign(), ledger.take_changes());
  Ledger resumed(Store(scratch.path()).load());
  EXPECT_EQ(resumed.campaign().entries.at(id).finding.fingerprint, "222222");
  EXPECT_EQ(reduce_to(resumed, "cccccc", failure("111111", 30)), id);
}

TEST(Merge, KeepsOtherFormsWhenItTakesASmallerCase) {
  Ledger one = new_ledger("one"), two = new_ledger("two"), three = new_ledger("three");
  const std::string id = reduce_to_two_forms(one);
  finding::Finding smallest = failure("222222", 5);
  smallest.features = {"only-in-111111"};
  reduce_to(two, "cccccc", smallest);
  reduce_to(three, "dddddd", failure("111111", 20));
  history::Campaign merged;
  for (const Ledger* shard : {&one, &two, &three}) absorb(merged, shard->campaign());
  ASSERT_EQ(merged.entries.size(), 1);
  EXPECT_EQ(merged.entries.at(id).finding.case_text, case_saying("222222 in 5"));
  EXPECT_EQ(merged.entries.at(id).finding.other_forms,
            std::vector<std::string>{case_saying("111111 in 20")});
}

}  // namespace
}  // namespace cldelta::campaign
