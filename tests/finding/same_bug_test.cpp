#include "finding/same_bug.h"

#include <gtest/gtest.h>

namespace cldelta::finding {
namespace {

using oracle::Signature;
using oracle::Verdict;

Evidence wrong(generator::Features features, std::string family = "pocl") {
  return {std::move(family), Verdict::wrong_result, {}, std::move(features)};
}

Evidence crash(std::string_view signature, generator::Features features) {
  return {"pocl", Verdict::compiler_crash, Signature(signature), std::move(features)};
}

std::optional<Resemblance> reason(const Evidence& a, const Evidence& b) {
  const std::optional<Likeness> likeness = same_bug(a, b);
  EXPECT_EQ(likeness, same_bug(b, a));
  return likeness ? std::optional(likeness->resemblance) : std::nullopt;
}

TEST(SameBug, GoesByTellingFeaturesAndNotByWhatAnyKernelHas) {
  const Evidence packed = wrong({"by-value", "char", "packed", "struct"});
  EXPECT_EQ(reason(packed, wrong({"by-value", "if", "long", "packed", "struct"})),
            Resemblance::features);
  EXPECT_FALSE(reason(packed, wrong({"char", "initializer", "struct"})));
  EXPECT_FALSE(reason(wrong({"cast", "float"}), wrong({"compare", "float", "increment", "loop"})));
  EXPECT_FALSE(
      reason(wrong({"goto", "if", "loop", "union"}), wrong({"goto", "if", "loop", "switch"})));
}

TEST(SameBug, LetsAFunctionThatFailsAloneDecide) {
  Evidence a = wrong({"lgamma"}), b = wrong({"double", "lgamma_r", "pointer", "switch", "union"});
  a.lone_function = "lgamma";
  b.lone_function = "lgamma_r";
  EXPECT_EQ(reason(a, b), Resemblance::function);
  b.features = a.features;
  b.lone_function = "tgamma";
  EXPECT_FALSE(reason(a, b));
}

TEST(SameBug, TrustsAnAssertionAloneAndAnotherSignatureOnlyWithSomethingInCommon) {
  EXPECT_EQ(
      reason(crash("Assertion `a' failed", {"union"}), crash("Assertion `a' failed", {"switch"})),
      Resemblance::signature);
  EXPECT_FALSE(reason(crash("abort in f", {"union"}), crash("abort in f", {"switch"})));
  EXPECT_EQ(reason(crash("abort in f", {"half", "union"}), crash("abort in f", {"half", "switch"})),
            Resemblance::signature);
  EXPECT_FALSE(
      reason(crash("Assertion `a' failed", {"union"}), crash("Assertion `b' failed", {"union"})));
  EXPECT_EQ(reason(crash("abort in f", {"union"}), crash("abort in g", {"union"})),
            Resemblance::features);
}

TEST(SameBug, TakesTheMissingFunctionsOfOneExtensionForOneBug) {
  const auto lacks = [](const char* function) {
    return Evidence{"pocl",
                    Verdict::build_failure,
                    Signature(std::string("no symbol ") + function),
                    {function, "sub-group"}};
  };
  EXPECT_TRUE(reason(lacks("sub_group_ballot_find_msb"), lacks("sub_group_broadcast_first")));
  EXPECT_FALSE(reason(lacks("sub_group_ballot_find_msb"), lacks("sub_group_elect")));
  EXPECT_TRUE(
      reason(crash("no llvm.abs here", {"negate"}), crash("no llvm.usub.sat here", {"subtract"})));
}

TEST(SameBug, JoinsAnyVectorCodeThatMixesUpTheTwoKindsOfTrue) {
  const auto with = [](generator::Features features, std::uint64_t actual) {
    return evidence_of({.verdict = Verdict::wrong_result,
                        .mismatches = {{.expected = {.nominal = 1}, .actual = actual}},
                        .features = std::move(features)});
  };
  EXPECT_TRUE(reason(with({"divide", "vector"}, 255), with({"not", "vector"}, UINT64_MAX)));
  EXPECT_FALSE(reason(with({"divide", "vector"}, 255), with({"not", "vector"}, 2)));
}

TEST(SameBug, KeepsApartCasesThatLookAlikeAndHaveOtherCures) {
  const auto loop = [](std::vector<Trigger> triggers, std::vector<std::string> settings) {
    return evidence_of({.verdict = Verdict::wrong_result,
                        .triggers = std::move(triggers),
                        .features = {"loop"},
                        .cause = Cause{.settings = std::move(settings)}});
  };
  EXPECT_TRUE(reason(loop({}, {"A=1"}), loop({{.kind = "loop"}}, {})));
  EXPECT_FALSE(reason(loop({}, {"A=1"}), loop({}, {"B=1", "A=1"})));
  EXPECT_FALSE(reason(loop({}, {}), loop({{"launch", "alone"}}, {})));
  EXPECT_TRUE(reason(wrong({"loop"}, ""), loop({{"launch", "alone"}}, {})));
}

TEST(SameBug, JoinsDriversThatShareACompilerUnlessOnePassesTheOthersCase) {
  Evidence rusticl = wrong({"union"}, "rusticl");
  EXPECT_TRUE(reason(rusticl, wrong({"union"}, "clover")));
  EXPECT_TRUE(reason(rusticl, wrong({"union"}, "llvm-spirv+rusticl")));
  EXPECT_FALSE(reason(rusticl, wrong({"union"}, "pocl")));
  rusticl.passing_families = {"clover"};
  EXPECT_FALSE(reason(rusticl, wrong({"union"}, "clover")));
}

}  // namespace
}  // namespace cldelta::finding
