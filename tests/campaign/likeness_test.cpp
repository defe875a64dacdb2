#include "campaign/likeness.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "campaign/ledger.h"
#include "campaign/merge.h"
#include "campaign/stored_form.h"
#include "report/markdown.h"

namespace cldelta::campaign {
namespace {

using generator::Features;

/// A campaign of a thousand tests, with features about as common as the generator makes them.
Ledger seasoned_ledger(const std::string& shard) {
  return Ledger({{{.id = shard,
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
std::string enter(Ledger& ledger, const std::string& name, Features form,
                  oracle::Verdict verdict = oracle::Verdict::wrong_result,
                  const std::string& signature = "", std::uint64_t tokens = 50) {
  std::sort(form.begin(), form.end());
  const finding::Finding found{.verdict = verdict,
                               .signature = signature,
                               .device = {.id = "gpu", .family = "gpu"},
                               .case_text = "// " + name,
                               .fingerprint = name,
                               .triggers = {{"passes otherwise"}},
                               .tokens_after = tokens};
  const std::string id = ledger.add(found, false).id;
  return ledger.conclude(id, found, std::move(form), std::nullopt).id;
}

const Features table_in_a_loop = {"array", "constant", "initializer", "int",
                                  "loop",  "vector",   "vector3"};
const Features struct_unoptimized = {"constant", "initializer", "long",   "options",
                                     "struct",   "vector",      "vector3"};

TEST(Likeness, JoinsFormsThatShareTheirRareFeaturesAndKeepsBoth) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", table_in_a_loop);
  EXPECT_EQ(enter(ledger, "bbbbbb", struct_unoptimized, oracle::Verdict::wrong_result, "", 30), id);

  const finding::Finding stored =
      stored_entry(stored_form(ledger.campaign().entries.at(id))).finding;
  EXPECT_EQ(stored.tokens_after, 30);
  EXPECT_EQ(stored.other_forms, std::vector<std::string>{"// aaaaaa"});
  EXPECT_NE(report::markdown_report(stored).find("// aaaaaa"), std::string::npos);
}

TEST(Likeness, KeepsApartWhatSharesOnlyCommonFeaturesOrCallsOtherFunctions) {
  Ledger ledger = seasoned_ledger("s");
  enter(ledger, "aaaaaa", {"array", "if", "loop"});
  enter(ledger, "bbbbbb", {"array", "goto", "if", "loop"});
  enter(ledger, "cccccc", {"convert", "integer", "mad_sat", "vector", "vector3"});
  enter(ledger, "dddddd", {"clz", "convert", "integer", "vector", "vector3"});
  enter(ledger, "eeeeee", {"convert", "vector", "vector3"});
  EXPECT_EQ(ledger.campaign().entries.size(), 5);
}

TEST(Likeness, TakesFunctionsThatShareTheirCodeForOne) {
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", {"float", "math", "sin", "sin:float", "vector"});
  EXPECT_EQ(enter(ledger, "bbbbbb", {"double", "math", "tan", "tan:double", "vector"}), id);
  EXPECT_NE(enter(ledger, "cccccc", {"float", "math", "tanh", "tanh:float", "vector"}), id);
}

TEST(Likeness, JoinsCrashesAtTwoPlacesButNotTwoAssertions) {
  constexpr auto crash = oracle::Verdict::compiler_crash;
  Ledger ledger = seasoned_ledger("s");
  const std::string id = enter(ledger, "aaaaaa", table_in_a_loop, crash, "abort in f");
  EXPECT_EQ(enter(ledger, "bbbbbb", table_in_a_loop, crash, "abort in g"), id);
  EXPECT_EQ(ledger.obvious_match({"gpu", crash, "abort in g"}, {})->id, id);
  enter(ledger, "cccccc", table_in_a_loop, crash, "Assertion `a' failed");
  enter(ledger, "dddddd", table_in_a_loop, crash, "Assertion `b' failed");
  EXPECT_EQ(ledger.campaign().entries.size(), 3);
}

TEST(Likeness, SteersAwayFromWhatAllFormsOfAFrequentBugHave) {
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

TEST(Likeness, JoinsAcrossShardsOnce) {
  Ledger one = seasoned_ledger("one"), two = seasoned_ledger("two");
  const std::string id = enter(one, "aaaaaa", table_in_a_loop);
  enter(two, "bbbbbb", struct_unoptimized);
  report::Campaign merged;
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
