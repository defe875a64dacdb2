#include <fmt/core.h>
#include <gtest/gtest.h>

#include "case/load.h"
#include "reference/judge.h"

namespace cldelta::reference {
namespace {

constexpr cases::BufferId out{0};
constexpr std::uint32_t width = 61;  // Less than the launch's, as an application pads that.

/// 16 by 16 groups, of which each writes a tile.
cases::Case tiled(const std::string& more = "") {
  return cases::parse_case(fmt::format(R"(/* cldelta
global = [64, 32]
local = [4, 2]
args.out.count = {1}
*/
kernel void k(global uint *out) {{
  uint x = get_global_id(0), y = get_global_id(1);
  {2}
  if (x < {0}) out[y * {0} + x] = x * y + 1;
}})",
                                       width, 32 * width, more),
                           "k");
}

Settings sampling(const cases::Case& test) { return {.sample_past = run(test).steps - 1}; }

Agreement with_wrong_cell(const cases::Case& test, const Run& sampled, unsigned x, unsigned y) {
  cases::Results results = run(test).results;
  results[out][4 * (y * width + x)] ^= 1;
  return judge(test, sampled, results).agreement;
}

TEST(Sample, IsTakenOnlyPastTheBudget) {
  const cases::Case test = tiled();
  const std::uint64_t steps = run(test).steps;
  EXPECT_FALSE(run(test, {.sample_past = steps}).sample);
  const reference::Run sampled = run(test, {.sample_past = steps - 1});
  ASSERT_TRUE(sampled.sample);
  EXPECT_EQ(sampled.sample->share.of, 256U);
  EXPECT_NEAR(sampled.sample->share.groups, 16, 2);
  EXPECT_NEAR(sampled.sample->estimated_steps, steps, 0.25 * steps);
  ASSERT_EQ(sampled.doubts.size(), 1U);
  EXPECT_NE(sampled.doubts[0].message.find("races with them are unchecked"), std::string::npos);
}

TEST(Sample, IsNotMisledByTheFirstGroups) {
  const cases::Case early = tiled(
      "if (x < 4 && y < 2) for (int i = 0; i < 20; ++i) out[y * 61 + x]++;"
      "for (int i = 0; i < 5; ++i) x += 0;");
  EXPECT_FALSE(run(early, {.sample_past = 2 * run(early).steps}).sample);
  const cases::Case late = tiled("if (y > 20) for (int i = 0; i < 20; ++i) x += 0;");
  EXPECT_TRUE(run(late, sampling(late)).sample);
}

TEST(Sample, JudgesTheEdgesAndNotWhatOthersMayWrite) {
  const cases::Case test = tiled();
  const reference::Run sampled = run(test, sampling(test));
  const Judgement right = judge(test, sampled, run(test).results);
  EXPECT_EQ(right.agreement, Agreement::equal);
  EXPECT_LE(right.judged, 8 * sampled.sample->share.groups);
  for (const unsigned x : {0U, 30U, width - 1})
    for (const unsigned y : {0, 15, 31})
      EXPECT_EQ(with_wrong_cell(test, sampled, x, y), Agreement::undecided) << x << ' ' << y;
  EXPECT_EQ(with_wrong_cell(test, sampled, 9, 21), Agreement::equal);
}

TEST(Sample, TakesInTheWriterOfAWantedByte) {
  const cases::Case test = tiled();
  Settings settings = sampling(test);
  settings.wanted_bytes = {{out, 4 * (21 * width + 9)}, {out, 4 * (4 * width + 59)}};
  const reference::Run sampled = run(test, settings);
  EXPECT_FALSE(sampled.sample->misses_wanted_byte);
  EXPECT_EQ(with_wrong_cell(test, sampled, 9, 21), Agreement::undecided);
  EXPECT_EQ(with_wrong_cell(test, sampled, 59, 4), Agreement::undecided);

  EXPECT_TRUE(run(tiled("if (x == 9) return;"), settings).sample.value().misses_wanted_byte);
}

TEST(Sample, FindsAFaultAtTheEdge) {
  const reference::Run sampled =
      run(tiled("if (x == 63 && y == 31) out[-1] = 0;"), {.sample_past = 10'000});
  ASSERT_EQ(sampled.status, Status::invalid);
  EXPECT_EQ(sampled.fault->kind, FaultKind::out_of_bounds);
  EXPECT_LT(sampled.steps, 1000U);
}

TEST(Sample, IsNotTakenWhereGroupsMeet) {
  for (const char* more : {"atomic_inc(out); return;", R"(printf("%u", x);)"})
    EXPECT_EQ(run(tiled(more), {.step_limit = 5000, .sample_past = 5000}).status, Status::limit);
  EXPECT_FALSE(run(tiled(), {.overlooked = {FaultKind::data_race}, .sample_past = 5000}).sample);
}

}  // namespace
}  // namespace cldelta::reference
