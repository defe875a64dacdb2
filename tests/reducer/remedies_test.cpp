#include <gtest/gtest.h>

#include <tuple>

#include "case/load.h"
#include "case/write.h"
#include "oracle/examine.h"
#include "reducer/triggers/remedy.h"
#include "support/paths.h"

namespace cldelta::reducer {
namespace {

TEST(Remedies, OfTheNewerConstructsLeaveAValidCase) {
  const reference::Settings settings{
      .target = {.opencl_version = 200, .extensions = {"cl_khr_fp16", "cl_khr_subgroups"}}};
  const cases::Case test =
      cases::load_case(tests::source_path("tests/reducer/constructs.cl"), settings.target);
  const Subject subject(test, settings);
  for (const auto& [kind, what, gone] :
       {std::tuple("format", "bgra unorm_int8", "bgra"),
        {"sampler", "CLK_ADDRESS_CLAMP", "\"clamp\""},
        {"order", "memory_order_release", "memory_order_release"},
        {"order", "memory_scope_work_group", "memory_scope_work_group"},
        {"type", "half", "cl_khr_fp16"},
        {"builtin", "sub_group_broadcast", "sub_group_broadcast"},
        {"launch", "uniform", "local = [4]"}}) {
    const std::optional<cases::Case> edited = remedied(subject, kind, what);
    ASSERT_TRUE(edited) << what;
    const std::string text = cases::case_text(*edited);
    EXPECT_NE(cases::case_text(test).find(gone), std::string::npos) << gone;
    EXPECT_EQ(text.find(gone), std::string::npos) << text;
    EXPECT_TRUE(oracle::is_beyond_doubt(oracle::examine(*edited, settings))) << text;
  }
}

TEST(Remedies, TakeOneFeatureOutOfTheArgumentsOfACall) {
  const cases::Case test = cases::parse_case(R"(/* cldelta
global = [1]
*/
kernel void k() { printf("%% %-4d %.2s %u\n", 1, "abc", (uint)get_global_size(3), 9); })",
                                             "calls.cl");
  const Subject subject(test, {});
  for (const auto& [kind, what, left] :
       {std::tuple("printf", "printf-flag", R"("%% _ %.2s %u\n", "abc")"),
        {"printf", "printf-precision", R"("%% %-4d _ %u\n", 1, (uint))"},
        {"printf", "printf-percent", R"("_ %-4d)"},
        {"printf", "printf-spare-argument", "get_global_size(3));"},
        {"dimension", "fourth", "get_global_size(2)"}}) {
    const std::optional<cases::Case> edited = remedied(subject, kind, what);
    ASSERT_TRUE(edited) << what;
    EXPECT_NE(edited->source->find(left), std::string::npos) << *edited->source;
  }
  EXPECT_FALSE(remedied(subject, "printf", "printf-vector"));
}

}  // namespace
}  // namespace cldelta::reducer
