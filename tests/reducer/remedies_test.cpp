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

}  // namespace
}  // namespace cldelta::reducer
