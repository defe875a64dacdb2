// What a campaign learns of a device from its tests.
#include "campaign/pace.h"

#include <gtest/gtest.h>

#include "campaign/failure_rates.h"

namespace cldelta::campaign {
namespace {

campaign::Test launched_in(std::vector<double> seconds) {
  return {.result = {.outcome = {.status = launch::Status::ok}},
          .launch_seconds = std::move(seconds)};
}

Pace pace_after(const Test& test, double seconds_per_test) {
  Pace pace;
  for (int batch = 0; batch < 10; ++batch)
    pace.observe({std::vector<Test>(40, test)}, 40 * seconds_per_test);
  return pace;
}

TEST(Pace, GivesManyInputsOnlyWhereALaunchIsCheap) {
  EXPECT_EQ(pace_after(launched_in({0.1, 0.0002, 0.0002}), 0.15).inputs(), 8);
  EXPECT_EQ(pace_after(launched_in({0.05, 0.05, 0.05}), 0.15).inputs(), 1);
}

TEST(Pace, JudgesSlownessByTheDevicesUsualTest) {
  const Pace fast = pace_after(launched_in({0.01}), 0.02);
  const Pace slow = pace_after(launched_in({0.3}), 0.4);
  EXPECT_TRUE(fast.is_slow(launched_in({1})));
  EXPECT_FALSE(slow.is_slow(launched_in({1})));
  EXPECT_LT(fast.timeout(), slow.timeout());
  EXPECT_GT(fast.kernels_in(3), slow.kernels_in(3));
}

TEST(FailureRates, AFeatureThatFailsAtTimesIsAvoidedOnlyWhileManyTestsFail) {
  FailureRates rates;
  for (int test = 0; test < 150; ++test) rates.observe({"rotate"}, test % 5 == 0);
  for (int test = 0; test < 200; ++test) rates.observe({"sqrt"}, false);
  EXPECT_EQ(rates.worst(), std::vector<generator::Features>{{"rotate"}});
  for (int test = 0; test < 2000; ++test) rates.observe({"sqrt"}, false);
  EXPECT_TRUE(rates.worst().empty());
}

TEST(FailureRates, WhatMostKernelsHaveIsAvoidedOnlyIfMostOfThemFail) {
  FailureRates rates;
  for (int test = 0; test < 50; ++test) rates.observe({"sqrt"}, false);
  for (int test = 0; test < 150; ++test) rates.observe({"if", "loop"}, test % 5 == 0);
  for (int test = 0; test < 40; ++test)
    rates.observe({"if", "loop"}, test % 5 == 0, {{"if", "loop"}});
  EXPECT_TRUE(rates.worst().empty());
  for (int test = 0; test < 200; ++test) rates.observe({"loop"}, true);
  EXPECT_EQ(rates.worst(), std::vector<generator::Features>{{"loop"}});
}

TEST(FailureRates, BlameASetOfFeaturesThatEachMostlyPass) {
  FailureRates rates;
  for (int test = 0; test < 100; ++test) {
    rates.observe({"constant"}, false);
    rates.observe({"vector3"}, false);
    if (test < 5) rates.observe({"constant", "vector3"}, true, {{"constant", "vector3"}});
  }
  EXPECT_EQ(rates.worst(), (std::vector<generator::Features>{{"constant", "vector3"}}));
}

}  // namespace
}  // namespace cldelta::campaign
