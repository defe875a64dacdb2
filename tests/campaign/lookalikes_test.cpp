#include "campaign/lookalikes.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "campaign/known_features.h"
#include "campaign/ledger.h"
#include "campaign/merge.h"
#include "campaign/rows.h"
#include "report/markdown.h"

namespace cldelta::campaign {
namespace {

using generator::Feature;
using generator::Features;

/// A campaign of a thousand tests, with features about as common as the generator makes them.
Ledger seasoned_ledger(const std::string& shard) {
  return Ledger({{{.id = shard,
                   .tests = 1000,
                   .seconds = 1,
                   .devices = {{"gpu", {.tests = 1000}}},
                   .features = {{"loop", 750},
                                {"if", 600},
                                {"vector", 450},
                                {"array", 400},
                                {"convert", 450},
                                {"volatile", 350},
                                {"initializer", 300},
                                {"struct", 220},
                                {"constant", 200},
                                {"vector3", 150},
                                {"goto", 100},
                                {"options", 70}}}}});
}

/// Enters a failure that reduces to this form, and returns the id of its finding.
std::string enter(Ledger& ledger, const std::string& name, Features features,
                  oracle::Verdict verdict = oracle::Verdict::wrong_result,
                  const std::string& signature = "", std::uint64_t tokens = 50) {
  std::sort(features.begin(), features.end());
  const finding::Finding found{.verdict = verdict,
                               .signature = oracle::Signature(signature),
                               .device = {.id = "gpu", .family = "gpu"},
                               .case_text = "// " + name,
                               .fingerprint = name,
                               .triggers = {{.description = "passes otherwise"}},
                               .tokens_after = tokens};
  const std::string id = ledger.add(found, false).id;
  return ledger.conclude(id, found, std::move(features), std::nullopt).id;
}

const Features table_in_a_loop = {"array", "constant", "initializer", "int",
                                  "loop",  "vector",   "vector3"};
const Features struct_unoptimized = {"constant", "initializer", "long",   "options",
                                     "struct",   "vector",      "vector3"};

TEST(Lookalikes, JoinsFormsThatShareTheirRareFeaturesAndKeepsBoth) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", table_in_a_loop);
  EXPECT_EQ(enter(ledger, "bbbbbb", struct_unoptimized, oracle::Verdict::wrong_result, "", 30), id);

  const finding::Finding stored = entry_from_row(row_of(ledger.campaign().entries.at(id))).finding;
  EXPECT_EQ(stored.tokens_after, 30);
  EXPECT_EQ(stored.other_forms, std::vector<std::string>{"// aaaaaa"});
  EXPECT_NE(report::markdown_report(stored).find("// aaaaaa"), std::string::npos);
}

TEST(Lookalikes, KeepsApartWhatSharesOnlyCommonFeaturesOrCallsOtherFunctions) {
  Ledger ledger = seasoned_ledger("s");
  enter(ledger, "aaaaaa", {"array", "if", "loop"});
  enter(ledger, "bbbbbb", {"array", "goto", "if", "loop"});
  enter(ledger, "cccccc", {"convert", "integer", "mad_sat", "vector", "vector3"});
  enter(ledger, "dddddd", {"clz", "convert", "integer", "vector", "vector3"});
  enter(ledger, "eeeeee", {"convert", "vector", "vector3"});
  EXPECT_EQ(ledger.campaign().entries.size(), 5);
}

TEST(Lookalikes, TakesFunctionsThatShareTheirCodeForOne) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(
      ledger, "aaaaaa", {"float", "math", "sin", Feature("sin", lang::Scalar::f32), "vector"});
  EXPECT_EQ(enter(ledger, "bbbbbb",
                  {"double", "math", "tan", Feature("tan", lang::Scalar::f64), "vector"}),
            id);
  EXPECT_NE(enter(ledger, "cccccc",
                  {"float", "math", "tanh", Feature("tanh", lang::Scalar::f32), "vector"}),
            id);
}

TEST(Lookalikes, TakesTheThreeFencesForOne) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", {"loop", "mem_fence", "synchronization"});
  EXPECT_EQ(enter(ledger, "bbbbbb", {"loop", "synchronization", "write_mem_fence"}), id);
}

TEST(Lookalikes, CountsTheSizeOfAnOperatorButNotThatOfAnIndex) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id =
      enter(ledger, "aaaaaa", {"compare", Feature("compare", lang::Scalar::u64), "if"});
  EXPECT_EQ(
      enter(ledger, "bbbbbb", {"compare", Feature("compare", lang::Scalar::i64), "if", "volatile"}),
      id);
  EXPECT_NE(enter(ledger, "cccccc",
                  {"compare", Feature("compare", lang::Scalar::u64), "if", "work-item"}),
            id);
}

TEST(Lookalikes, JoinsCrashesAtTwoPlacesButNotTwoAssertions) {
  constexpr auto crash = oracle::Verdict::compiler_crash;
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", table_in_a_loop, crash, "abort in f");
  EXPECT_EQ(enter(ledger, "bbbbbb", table_in_a_loop, crash, "abort in g"), id);
  EXPECT_EQ(ledger.obvious_match({"gpu", crash, oracle::Signature("abort in g")}, {})->id, id);
  enter(ledger, "cccccc", table_in_a_loop, crash, "Assertion `a' failed");
  enter(ledger, "dddddd", table_in_a_loop, crash, "Assertion `b' failed");
  EXPECT_EQ(ledger.campaign().entries.size(), 3);
}

TEST(Lookalikes, SteersAwayFromWhatAllFormsOfAFrequentBugHave) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", table_in_a_loop);
  enter(ledger, "bbbbbb", struct_unoptimized);
  const auto avoids_core = [&] {
    const std::vector<Features> avoided = ledger.avoided_on("gpu");
    return std::count(avoided.begin(), avoided.end(),
                      Features{"constant", "initializer", "vector", "vector3"}) > 0;
  };
  EXPECT_FALSE(avoids_core());
  ledger.count_hit(id, "gpu");
  ledger.count_hit(id, "gpu");
  EXPECT_TRUE(avoids_core());
}

TEST(Lookalikes, DoesNotSteerAwayFromWhatMostKernelsHave) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id =
      enter(ledger, "aaaaaa", {"if", Feature("increment", lang::Scalar::i32), "loop"});
  for (int hit = 0; hit < 3; ++hit) ledger.count_hit(id, "gpu");
  EXPECT_TRUE(ledger.avoided_on("gpu").empty());
  ledger.shards()[0].features["loop"] = 100;
  EXPECT_TRUE(ledger.avoided_on("gpu").empty());
}

TEST(Lookalikes, StopsRequiringAFeatureThatTheBugShowsWithout) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", struct_unoptimized);
  for (int hit = 0; hit < 8; ++hit) {
    ledger.count_hit(id, "gpu");
    ledger.note_sighting(id, {"constant", "if", "options"});
  }
  EXPECT_EQ(ledger.avoided_on("gpu").back(), (Features{"constant", "options"}));
  ledger.shards()[0].devices["gpu"].tests = 100'000;
  EXPECT_EQ(ledger.avoided_on("gpu"), std::vector<Features>{struct_unoptimized});
}

TEST(Lookalikes, JoinsAnOptimizersFailuresThatArePeculiarInOneWay) {
  Ledger ledger = seasoned_ledger("s");
  const auto enter_cured_by = [&](const std::string& name, std::vector<finding::Trigger> cures,
                                  const finding::Mismatch& mismatch,
                                  const Features& features = {"if"}) {
    const finding::Finding found{.verdict = oracle::Verdict::wrong_result,
                                 .mismatches = {mismatch},
                                 .fingerprint = name,
                                 .triggers = std::move(cures)};
    const std::string id = ledger.add(found, false).id;
    return ledger.conclude(id, found, features, std::nullopt).id;
  };
  const finding::Trigger unoptimized{.kind = "option", .subject = "-cl-opt-disable"};
  const finding::Trigger wider{.kind = "type", .subject = "short"};
  const finding::Mismatch zero{"out", 0, lang::Scalar::f32, {.nominal = 0x80000000}, 0};
  const finding::Mismatch number{.expected = {.nominal = 1}, .actual = 0};
  const std::string zeros = enter_cured_by("aaaaaa", {unoptimized}, zero);
  const std::string shorts = enter_cured_by("bbbbbb", {unoptimized, wider}, number);
  EXPECT_EQ(enter_cured_by("cccccc", {unoptimized}, zero), zeros);
  EXPECT_EQ(enter_cured_by("dddddd", {wider, unoptimized}, number), shorts);
  EXPECT_NE(enter_cured_by("eeeeee", {}, zero, {"sign"}), zeros);
  enter_cured_by("ffffff", {unoptimized}, number, {"loop"});
  const std::string truths = enter_cured_by(
      "111111", {}, {.expected = {.nominal = UINT64_MAX}, .actual = 1}, {"if", "vector"});
  EXPECT_EQ(
      enter_cured_by("222222", {}, {.expected = {.nominal = 1}, .actual = 255}, {"loop", "vector"}),
      truths);
  EXPECT_EQ(ledger.campaign().entries.size(), 5);

  const std::string optimized = enter_cured_by("333333", {unoptimized}, number, table_in_a_loop);
  EXPECT_NE(enter_cured_by("444444", {{.kind = "loop"}}, number, table_in_a_loop), optimized);
}

TEST(Lookalikes, JoinsAWrongResultAndACrashThatNothingElseTellsApart) {
  Ledger ledger = seasoned_ledger("s");
  const auto enter_as = [&](const std::string& name, oracle::Verdict verdict, const char* cure) {
    const finding::Finding found{
        .verdict = verdict, .fingerprint = name, .triggers = {{.kind = cure}}};
    const std::string id = ledger.add(found, false).id;
    return ledger.conclude(id, found, {"array"}, std::nullopt).id;
  };
  const std::string id = enter_as("aaaaaa", oracle::Verdict::wrong_result, "argument");
  EXPECT_EQ(enter_as("bbbbbb", oracle::Verdict::runtime_error, "argument"), id);
  EXPECT_NE(enter_as("cccccc", oracle::Verdict::wrong_result, "launch"), id);
}

TEST(KnownFeatures, AFailureIsTheLessNovelTheRarerAKnownFormThatItHolds) {
  Ledger ledger = seasoned_ledger("s");
  enter(ledger, "aaaaaa", {"int", "loop"});
  enter(ledger, "bbbbbb", {"constant", "long", "vector3"});
  const KnownFeatures known(ledger.campaign());
  EXPECT_EQ(known.novelty("gpu", {"constant", "if"}), 1);
  EXPECT_NEAR(known.novelty("gpu", {"constant", "loop"}), 0.75, 0.01);
  EXPECT_NEAR(known.novelty("gpu", table_in_a_loop), 0.2 * 0.15, 0.01);
  EXPECT_EQ(known.novelty("cpu", table_in_a_loop), 1);
}

TEST(Lookalikes, JoinsAcrossShardsOnce) {
  Ledger one = seasoned_ledger("one"), two = seasoned_ledger("two");
  const std::string id = enter(one, "aaaaaa", table_in_a_loop);
  enter(two, "bbbbbb", struct_unoptimized);
  history::Campaign merged;
  for (int round = 0; round < 2; ++round) {
    absorb(merged, one.campaign());
    absorb(merged, two.campaign());
    ASSERT_EQ(merged.entries.size(), 1);
    EXPECT_EQ(hits_of(merged.entries.at(id)), 2);
    EXPECT_EQ(merged.entries.at(id).finding.other_forms.size(), 1);
    ++two.shards()[0].seconds;
  }
}

}  // namespace
}  // namespace cldelta::campaign
