#include <gtest/gtest.h>

#include "case/load.h"
#include "reference/judge.h"
#include "support/files.h"

namespace cldelta::reference {
namespace {

Run run_printing(unsigned work_items, const std::string& body) {
  const tests::Files files{};
  return run(cases::load_case(files.write(
      "k.cl", "/* cldelta\nglobal = [" + std::to_string(work_items) +
                  "]\n*/\nkernel void k() { int i = get_global_id(0); " + body + " }\n")));
}

Agreement agreement_on(const Run& printing, std::string_view text) {
  return judge_printed(printing, text).agreement;
}

TEST(Printed, FollowsEachConversion) {
  const auto printing = run_printing(
      1,
      R"(printf("%+05d|%-3s|%hhx|%c|%%|%v2hld|%.1f\n", 42, "a", 511, 'z', (int2)(1, -2), 0.5f);)");
  EXPECT_EQ(agreement_on(printing, "+0042|a  |ff|z|%|1,-2|0.5\n"), Agreement::equal);
  EXPECT_EQ(agreement_on(printing, "+0042|a  |1ff|z|%|1,-2|0.5\n"), Agreement::wrong);
  EXPECT_EQ(agreement_on(printing, ""), Agreement::wrong);
}

TEST(Printed, ComesInAnyOrderBetweenWorkItems) {
  const auto printing = run_printing(2, R"(printf("a%d\n", i);)");
  EXPECT_EQ(agreement_on(printing, "a1\na0\n"), Agreement::equal);
  EXPECT_EQ(agreement_on(printing, "aa10\n\n"), Agreement::permitted);
  EXPECT_EQ(agreement_on(printing, "a1\na1\n"), Agreement::wrong);
  EXPECT_EQ(agreement_on(printing, "a0\na1\na1\n"), Agreement::wrong);
}

TEST(Printed, KeepsOneWorkItemsOrder) {
  EXPECT_EQ(agreement_on(run_printing(1, R"(printf("a\n"); printf("b\n");)"), "b\na\n"),
            Agreement::wrong);
}

TEST(Printed, AllowsTheErrorOfAFloat) {
  const auto printing = run_printing(1, R"(printf("x = %.7f;\n", exp(1.0f + i));)");
  EXPECT_EQ(agreement_on(printing, "x = 2.7182822;\n"), Agreement::permitted);
  EXPECT_EQ(agreement_on(printing, "x = 2.7182900;\n"), Agreement::wrong);
}

TEST(Printed, OfTheWrongSizeCloudsOnlyTheText) {
  for (const char* call : {R"(printf("%d", get_global_id(0));)", R"(printf("%v2d", (int2)i);)"}) {
    const auto printing = run_printing(1, call);
    EXPECT_TRUE(printing.doubts.empty());
    const Judgement judgement = judge_printed(printing, "anything");
    EXPECT_EQ(judgement.agreement, Agreement::equal);
    EXPECT_EQ(judgement.judged, 0U);
  }
}

}  // namespace
}  // namespace cldelta::reference
