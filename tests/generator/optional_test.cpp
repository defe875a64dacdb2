// The parts of the language that not every device has.

#include <algorithm>
#include <set>

#include "case/load.h"
#include "case/write.h"
#include "fixture.h"
#include "generator/knowledge.h"
#include "reference/judge.h"

namespace cldelta::generator {
namespace {

Variant variant_with(const char* feature, std::uint64_t index, unsigned inputs = 1) {
  return make_variant(richest_pool(), {.index = index, .wanted = {feature}, .inputs = inputs})
      .value();
}

class OptionalFeature : public testing::TestWithParam<const char*> {};

TEST_P(OptionalFeature, IsMadeOnRequestAndMeansTheSameInPrint) {
  for (std::uint64_t index = 0; index < 5; ++index) {
    const Trial trial = variant_with(GetParam(), index).trials.front();
    ASSERT_TRUE(is_well_formed(trial.test, richest_target()));
    const std::string text = cases::case_text(trial.test);
    const cases::Case parsed = cases::parse_case(text, "variant", richest_target());
    EXPECT_TRUE(has_all(features_of(parsed), {GetParam()})) << text;
    const reference::Run run = reference::run(parsed, {.target = richest_target()});
    EXPECT_TRUE(run.doubts.empty()) << text;
    EXPECT_TRUE(run.results == trial.run.results) << text;
  }
}

TEST_P(OptionalFeature, IsOfferedByTheTargetForIt) {
  const Features wanted{GetParam()};
  const lang::Target target = target_offering(wanted, {.images = false});
  const Pool pool = make_pool({builtin_pool().seeds.back()->test}, target);
  EXPECT_TRUE(make_variant(pool, {.wanted = wanted, .inputs = 1}));
}

INSTANTIATE_TEST_SUITE_P(Each, OptionalFeature,
                         testing::Values("half", "image", "sampler", "write_imagef", "sub-group",
                                         "work-group-function", "atomic-object", "generic",
                                         "to_local", "program-scope", "uneven-groups", "printf",
                                         "fast-math", "debug-info", "sequence", "bitfield_insert"),
                         [](const auto& row) {
                           std::string name = row.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

std::set<Feature> features_met(const Pool& pool, Request request, unsigned count) {
  std::set<Feature> met;
  for (request.inputs = 1; request.index < count; ++request.index) {
    const Variant variant = make_variant(pool, request).value();
    EXPECT_TRUE(is_well_formed(variant.trials.front().test, pool.target));
    met.insert(variant.features.begin(), variant.features.end());
  }
  return met;
}

TEST(OptionalFeatures, AreLeftOutWhereTheDeviceLacksThem) {
  const lang::Target least{.opencl_version = 300, .images = false};
  const std::set<Feature> met = features_met(make_pool(cases::builtin_seeds(least), least), {}, 80);
  EXPECT_TRUE(met.contains("later-version") && met.contains("atomic-object"));
  for (const char* lacked : {"image", "collective", "sub-group", "generic", "program-scope"})
    EXPECT_FALSE(met.contains(lacked)) << lacked;
}

TEST(OptionalFeatures, LeaveOutWideAtomicsOnLocalMemoryOnRequest) {
  const Request request{.wanted = {Feature("atomic_fetch_add", lang::Scalar::i64)},
                        .without = {"local-atomic64"}};
  EXPECT_FALSE(features_met(richest_pool(), request, 8).contains("local-atomic64"));
  const cases::Case parsed = cases::parse_case(
      "/* cldelta\nglobal = [1]\noptions = '-cl-std=CL3.0'\n*/\n"
      "kernel void k(void) { local atomic_long sum; atomic_store(&sum, 1L); }",
      "wide", richest_target());
  EXPECT_TRUE(has_all(features_of(parsed), {"local-atomic64"}));
}

TEST(OptionalFeatures, NameAnAtomicFunctionWithItsExplicitForm) {
  const cases::Case parsed = cases::parse_case(
      "/* cldelta\nglobal = [1]\noptions = '-cl-std=CL3.0'\n*/\nkernel void k(void) {\n"
      "local atomic_int x; atomic_store_explicit(&x, 1, memory_order_relaxed); }",
      "explicit", richest_target());
  EXPECT_TRUE(has_all(features_of(parsed), {"atomic_store"}));
}

TEST(SubGroups, OfAnySizeLeaveAVariantValid) {
  for (std::uint64_t index = 0; index < 25; ++index) {
    const cases::Case test = variant_with("sub-group", index).trials.front().test;
    for (const launch::SubGroups layout : {launch::SubGroups{1}, {4}, {8, true}, {64}}) {
      const reference::Run run =
          reference::run(test, {.target = richest_target(), .sub_groups = layout});
      ASSERT_FALSE(run.fault) << run.fault->message << cases::case_text(test);
      ASSERT_TRUE(run.doubts.empty()) << run.doubts[0].message << cases::case_text(test);
    }
  }
}

TEST(ProgramVariables, GetOneInputForEachBuild) {
  for (std::uint64_t index = 0; index < 4; ++index)
    EXPECT_EQ(variant_with("program-scope", index, 3).trials.size(), 1U);
}

TEST(Sequences, PassABufferThatOneKernelWroteToAnother) {
  unsigned passing = 0;
  for (std::uint64_t index = 0; index < 12; ++index) {
    const Variant variant = variant_with("sequence", index, 3);
    ASSERT_EQ(variant.trials.size(), 1U);
    const std::vector<cases::Step>& steps = variant.trials.front().test.steps;
    passing += steps.at(1).kernel != steps[0].kernel && !steps[1].arguments.empty() &&
               std::ranges::count(steps[0].arguments, steps[1].arguments[0]) > 0;
  }
  EXPECT_GE(passing, 3U);
}

TEST(RelaxedMath, LeavesNearlyAllOutputsJudged) {
  std::size_t cells = 0;
  std::size_t open = 0;
  for (std::uint64_t index = 0; index < 30; ++index) {
    const Trial trial = variant_with("fast-math", index).trials.front();
    for (const cases::Expectation& buffer : reference::expectations_of(trial.test, trial.run)) {
      cells += buffer.cells.size();
      open += std::ranges::count(buffer.cells, cases::Allowed::Kind::any, &cases::Allowed::kind);
    }
  }
  EXPECT_LT(open, cells / 20);
}

}  // namespace
}  // namespace cldelta::generator
