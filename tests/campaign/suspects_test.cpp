#include "campaign/suspects.h"

#include <gtest/gtest.h>

namespace cldelta::campaign {
namespace {

TEST(Origin, KeepsOneTrialAndNoCopiesOfALargeBuffer) {
  const cases::Case first{.name = "first"}, second{.name = "second"};
  generator::Variant variant{
      .trials = {{first}, {second}}, .parent = {.name = "seed"}, .steps = {{"add-loop", first}}};
  const Origin small = origin_of(variant, 1);
  ASSERT_EQ(small.variant->trials.size(), 1);
  EXPECT_EQ(small.variant->trials[0].test.name, "second");
  EXPECT_EQ(small.variant->steps.at(0).result.name, "first");

  variant.features = {"large-buffer"};
  const Origin large = origin_of(variant, 1);
  EXPECT_FALSE(large.can_replay);
  EXPECT_EQ(large.variant->steps.at(0).mutation, "add-loop");
  EXPECT_EQ(large.variant->steps.at(0).result.name, "");
}

}  // namespace
}  // namespace cldelta::campaign
