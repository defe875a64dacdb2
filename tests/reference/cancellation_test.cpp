#include "process/cancellation.h"

#include <gtest/gtest.h>

#include <future>

#include "case/load.h"
#include "reference/reference.h"

namespace cldelta::reference {
namespace {

cases::Case counting_to(const std::string& count) {
  return cases::parse_case(
      "/* cldelta\nglobal = 1\nargs.out.count = 1\n*/\n"
      "kernel void k(global uint *out) {\n"
      "  for (uint i = 0; i < " +
          count + "; ++i) *out += 3;\n}",
      "k");
}

TEST(ReferenceCancellation, EndsARunInTheMiddleOfAWorkItem) {
  const cases::Case test = counting_to("4000000000u");
  process::Cancellation cancellation;
  auto running =
      std::async(std::launch::async, [&] { return run(test, {.cancellation = &cancellation}); });
  running.wait_for(std::chrono::milliseconds(50));
  cancellation.cancel();
  EXPECT_THROW(running.get(), process::Cancelled);
}

TEST(ReferenceCancellation, LeavesTheStepLimitExact) {
  const cases::Case test = counting_to("1000000");
  const std::uint64_t steps = run(test).steps;
  ASSERT_GT(steps, 3'000'000u);
  EXPECT_EQ(run(test, {.step_limit = steps}).status, Status::ran);
  const reference::Run cut = run(test, {.step_limit = steps - 1});
  EXPECT_EQ(cut.status, Status::limit);
  EXPECT_EQ(cut.steps, steps - 1);
}

}  // namespace
}  // namespace cldelta::reference
