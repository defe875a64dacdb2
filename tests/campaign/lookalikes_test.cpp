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
                               .tokens_after = tokens,
                               .features = std::move(features)};
  return ledger.conclude(ledger.add(found, false).id, found).id;
}

const Features table_in_a_loop = {"array", "constant", "initializer", "int",
                                  "loop",  "vector",   "vector3"};
const Features table_unoptimized = {"constant", "initializer", "long",
                                    "options",  "vector",      "vector3"};

TEST(Ledger, CountsAProducersFailureOnEveryRouteToOneEntry) {
  constexpr auto refusal = oracle::Verdict::build_failure;
  const oracle::Signature message("spirv-val: Invalid bit width");
  Ledger ledger = seasoned_ledger("s");
  const history::Entry& entry = ledger.add({.verdict = refusal,
                                            .signature = message,
                                            .device = {.id = "route", .family = "llvm-spirv+pocl"},
                                            .fingerprint = "aaaaaa"},
                                           false);
  for (const char* family : {"llvm-spirv", "llvm-spirv+rusticl"})
    EXPECT_EQ(ledger.obvious_match(kind_of(family, refusal, message), {}), &entry) << family;
  EXPECT_EQ(ledger.obvious_match(kind_of("clang-spirv+intel", refusal, message), {}), nullptr);
}

TEST(Lookalikes, JoinsFormsThatShareTheirRareFeaturesAndKeepsBoth) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", table_in_a_loop);
  EXPECT_EQ(enter(ledger, "bbbbbb", table_unoptimized, oracle::Verdict::wrong_result, "", 30), id);

  const finding::Finding stored = entry_from_row(row_of(ledger.campaign().entries.at(id))).finding;
  EXPECT_EQ(stored.tokens_after, 30);
  EXPECT_EQ(stored.other_forms, std::vector<std::string>{"// aaaaaa"});
  EXPECT_NE(report::markdown_report(stored).find("// aaaaaa"), std::string::npos);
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
  enter(ledger, "bbbbbb", table_unoptimized);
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
      enter(ledger, "aaaaaa", {"if", generator::Feature("increment", lang::Scalar::i32), "loop"});
  for (int hit = 0; hit < 3; ++hit) ledger.count_hit(id, "gpu");
  EXPECT_TRUE(ledger.avoided_on("gpu").empty());
  ledger.shards()[0].features["loop"] = 100;
  EXPECT_TRUE(ledger.avoided_on("gpu").empty());
}

TEST(Lookalikes, StopsRequiringAFeatureThatTheBugShowsWithout) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", table_unoptimized);
  for (int hit = 0; hit < 8; ++hit) {
    ledger.count_hit(id, "gpu");
    ledger.note_sighting(id, {"constant", "if", "options"});
  }
  EXPECT_EQ(ledger.avoided_on("gpu").back(), (Features{"constant", "options"}));
  ledger.shards()[0].devices["gpu"].tests = 100'000;
  EXPECT_EQ(ledger.avoided_on("gpu"), std::vector<Features>{table_unoptimized});
}

TEST(Lookalikes, KeepsTwoBugsApartThatHaveOneFingerprintAlsoInAMerge) {
  Ledger ledger = seasoned_ledger("s");
  enter(ledger, "aaaaaa", {"printf", "printf-percent"});
  enter(ledger, "aaaaaa", {"printf", "printf-vector"});
  history::Campaign merged;
  for (int round = 0; round < 2; ++round) absorb(merged, ledger.campaign());
  EXPECT_EQ(ledger.campaign().entries.size(), 2);
  EXPECT_EQ(merged.entries.size(), 2);
}

TEST(Lookalikes, TakesAGeneralMessageForAKnownBugOnlyInAKernelThatIsSomewhatLikeIt) {
  Ledger ledger = seasoned_ledger("s");
  const FailureKind kind{"gpu", oracle::Verdict::compiler_crash,
                         oracle::Signature("panic at a.rs")};
  enter(ledger, "aaaaaa", {"union"}, kind.verdict, kind.signature.text());
  EXPECT_TRUE(ledger.obvious_match(kind, {"goto", "union"}));
  EXPECT_FALSE(ledger.obvious_match(kind, {"goto"}));
}

TEST(Lookalikes, CountsAKnownCaseOnceForAllDriversThatShareItsCompilerAndAvoidsItAtOnce) {
  Ledger ledger = seasoned_ledger("s");
  const auto met_on = [&](const std::string& family) {
    return ledger
        .add_known({.verdict = oracle::Verdict::wrong_result,
                    .device = {.id = family, .family = family},
                    .fingerprint = "aaaaaa",
                    .features = {"union"},
                    .known_as = finding::KnownAs{"old-friend"}},
                   /*is_reduced=*/true)
        .id;
  };
  const std::string id = met_on("rusticl");
  EXPECT_EQ(ledger.avoided_on("rusticl"), std::vector<Features>{{"union"}});
  EXPECT_EQ(met_on("clover"), id);
  EXPECT_NE(met_on("pocl"), id);
  EXPECT_EQ(hits_by_device(ledger.campaign().entries.at(id)),
            (history::Counts{{"clover", 1}, {"rusticl", 1}}));
}

TEST(Lookalikes, AvoidsTheNarrowOnesOfTheUsersKnownBugsBeforeAnyHit) {
  Ledger ledger = seasoned_ledger("s");
  const Features known[] = {{"if", "loop"}, {"goto", "struct"}};
  EXPECT_EQ(ledger.avoided_on("gpu", known), std::vector<Features>{known[1]});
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
  enter(two, "bbbbbb", table_unoptimized);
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
