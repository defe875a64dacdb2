#include "finding/fingerprint.h"

#include <gtest/gtest.h>

#include "case/load.h"
#include "finding/title.h"

namespace cldelta::finding {
namespace {

std::string fingerprint_with(const std::string& body) {
  const cases::Case test = cases::parse_case(
      "/* cldelta\nglobal = [1]\n[args]\nout = { count = 1 }\na = [1, 2]\nb = 3\n*/\n"
      "kernel void k(global long *out, int2 a, uint b) { " +
          body + " }",
      "test");
  EXPECT_FALSE(test.rejection) << body;
  return fingerprint_of(
      {.verdict = oracle::Verdict::wrong_result, .traits = traits_of(test.program)});
}

TEST(Fingerprint, ALibraryFunctionIsOneBugWhateverSurroundsIt) {
  EXPECT_EQ(fingerprint_with("*out = clz(b);"),
            fingerprint_with("*out = convert_long(clz(a).x) + 1;"));
  EXPECT_NE(fingerprint_with("*out = clz(b);"), fingerprint_with("*out = popcount(b);"));
}

TEST(Fingerprint, ALoopOrAConversionAloneDoesNotMakeTwoBugsOne) {
  EXPECT_NE(fingerprint_with("while (b--) *out = -*out;"),
            fingerprint_with("while (b--) *out *= 3;"));
  EXPECT_NE(fingerprint_with("*out = convert_long(b) << 1;"),
            fingerprint_with("*out = convert_long(b) % 2;"));
}

TEST(Title, NamesOnlyTheTraitsOfASmallKernel) {
  Finding finding{.verdict = oracle::Verdict::wrong_result, .traits = {"clz"}, .tokens_after = 20};
  EXPECT_EQ(title_of(finding), "wrong result with clz");
  finding.tokens_after = 500;
  EXPECT_EQ(title_of(finding), "wrong result");
}

TEST(Title, QuotesARefusalAsTheDriverWordedIt) {
  Finding finding{.verdict = oracle::Verdict::build_failure,
                  .signature = oracle::Signature("invalid width: N"),
                  .gist = {.construct = "a loop"}};
  EXPECT_EQ(title_of(finding), "the compiler refuses a loop: invalid width: N");
  finding.objection = "invalid width: 33";
  EXPECT_EQ(title_of(finding), "the compiler refuses a loop: invalid width: 33");
}

TEST(Title, NamesTheOptionsThatChangeTheCode) {
  const Finding finding{.verdict = oracle::Verdict::compiler_crash,
                        .options = "-cl-std=CL3.0 -I /src -g -cl-opt-disable",
                        .gist = {.construct = "an empty body"}};
  EXPECT_EQ(title_of(finding), "the compiler crashes on an empty body, with `-g -cl-opt-disable`");
}

}  // namespace
}  // namespace cldelta::finding
