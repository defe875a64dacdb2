#include "finding/rank.h"

#include <gtest/gtest.h>

namespace cldelta::finding {
namespace {

using oracle::Verdict;

TEST(Rank, WrongTextIsTheLibrarysOnlyIfAnotherFormatCuresIt) {
  Finding finding{.verdict = Verdict::wrong_result, .printed_mismatch = {{"1", "2"}}};
  EXPECT_EQ(rank_of(finding), Rank::wrong_code);
  finding.triggers = {{"printf", "printf-vector"}};
  EXPECT_EQ(rank_of(finding), Rank::library_value);
}

TEST(Rank, TheSignOfAZeroIsByTheLetterUnlessTheConformanceSuiteChecksIt) {
  const auto rank_for = [](const char* function) {
    const Mismatch zero{"out", 0, lang::Scalar::f32, {.nominal = 0x80000000}, 0};
    return rank_of({.verdict = Verdict::wrong_result,
                    .cause = Cause{.call = LoneCall{.function = function, .mismatch = zero}}});
  };
  EXPECT_EQ(rank_for("sinpi"), Rank::by_the_letter);
  EXPECT_EQ(rank_for("tanpi"), Rank::library_value);
}

}  // namespace
}  // namespace cldelta::finding
