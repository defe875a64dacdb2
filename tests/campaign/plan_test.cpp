#include "campaign/plan.h"

#include <gtest/gtest.h>

namespace cldelta::campaign {
namespace {

using oracle::Verdict;

/// Four jobs on one device, well into a campaign.
Situation testing_campaign() {
  return {
      .jobs = 4, .timeout = 2, .time = {.testing = 300}, .devices = {{.seconds_per_test = 0.1}}};
}

Situation::Entry unreduced(const std::string& id, Verdict verdict = Verdict::wrong_result) {
  return {.id = id, .kind = {"pocl", verdict}, .device = 0, .tokens = 500};
}

Situation::Suspect waiting(std::size_t entries_of_its_kind,
                           Verdict verdict = Verdict::wrong_result) {
  return {.kind = {"pocl", verdict}, .entries_of_its_kind = entries_of_its_kind};
}

template <class Kind>
bool plans(const Situation& state) {
  return std::holds_alternative<Kind>(next_action(state));
}

/// Throws, and so fails the test, if the plan is of another kind.
template <class Kind>
Kind planned(const Situation& state) {
  return std::get<Kind>(next_action(state));
}

TEST(Plan, TestsOnTheLeastLoadedDeviceThatIsWell) {
  Situation state = testing_campaign();
  state.devices = {{.is_left_alone = true}, {.paused_until = 10}, {.load = 9}, {.load = 5}};
  EXPECT_EQ(planned<RunTests>(state).device, 3);
  state.now = 10;
  EXPECT_EQ(planned<RunTests>(state).device, 1);
  state.jobs_underway = 4;
  EXPECT_TRUE(plans<Wait>(state));
}

TEST(Plan, SharesTheLastTestsAndFinishesOnlyWhenNothingIsLeft) {
  Situation state = testing_campaign();
  state.devices.resize(2);
  state.tests_wanted = 100;
  state.tests = 90;
  EXPECT_EQ(planned<RunTests>(state).most, 5);
  state.tests_underway = 10;
  state.jobs_underway = 1;
  EXPECT_TRUE(plans<Wait>(state));
  state.tests = 100;
  state.tests_underway = 0;
  EXPECT_TRUE(plans<Wait>(state));
  state.jobs_underway = 0;
  EXPECT_TRUE(plans<Finish>(state));
  state.entries = {unreduced("a")};
  EXPECT_EQ(planned<Reduce>(state).seconds, 150);
  state.reduces = false;
  EXPECT_TRUE(plans<Finish>(state));
}

TEST(Plan, WaitsForAPausedDeviceButNotForOneThatIsLeftAlone) {
  Situation state = testing_campaign();
  state.devices[0].paused_until = 10;
  EXPECT_TRUE(plans<Wait>(state));
  state.devices[0].is_left_alone = true;
  state.entries = {unreduced("a")};
  EXPECT_TRUE(plans<Finish>(state));
}

TEST(Plan, ConfirmsANewKindFirstAndOnlyOnce) {
  Situation state = testing_campaign();
  state.time.confirming = 1000;
  state.entries = {unreduced("a")};
  state.suspects = {waiting(1), waiting(0, Verdict::compiler_crash)};
  EXPECT_EQ(planned<Confirm>(state).suspect, 1);
  state.suspects[1].is_kind_being_confirmed = true;
  EXPECT_TRUE(plans<Reduce>(state));
}

TEST(Plan, ConfirmsTheMostNovelWithinAShareOfTheTime) {
  Situation state = testing_campaign();
  state.suspects = {waiting(1), waiting(1)};
  state.suspects[0].novelty = 0.5;
  state.time.confirming = 150;
  EXPECT_EQ(planned<Confirm>(state).suspect, 1);
  state.suspects[1].is_only_entry_being_reduced = true;
  EXPECT_EQ(planned<Confirm>(state).suspect, 0);
  state.time.confirming = 151;
  EXPECT_TRUE(plans<RunTests>(state));
  state.devices[0].paused_until = 10;
  EXPECT_TRUE(plans<Confirm>(state));
}

TEST(Plan, WithAFullQueueHoldsANovelSuspectAndOnlyMatchesAFamiliarOne) {
  Situation state = testing_campaign();
  state.entries.assign(8, unreduced("a"));
  for (Situation::Entry& entry : state.entries) entry.is_put_off = true;
  state.suspects = {waiting(8)};
  EXPECT_TRUE(plans<RunTests>(state));
  state.suspects[0].novelty = 0.01;
  EXPECT_FALSE(planned<Confirm>(state).may_become_entry);
  state.entries[0].novelty = 0.001;
  EXPECT_TRUE(planned<Confirm>(state).may_become_entry);
}

TEST(Plan, GivesHangsATenthOfTheTimeAndOneJobAndTakesTheSmallest) {
  Situation state = testing_campaign();
  state.suspects.assign(3, waiting(0, Verdict::hang));
  state.suspects[0].has_large_array = true;
  state.suspects[1].source_size = 900;
  state.suspects[2].source_size = 400;
  state.time.testing = 29;
  EXPECT_TRUE(plans<RunTests>(state));
  state.time.testing = 30;
  EXPECT_EQ(planned<Confirm>(state).suspect, 2);
  state.time = {.testing = 129, .on_hangs = 10};
  EXPECT_TRUE(plans<RunTests>(state));
  state.time.testing = 130;
  EXPECT_TRUE(plans<Confirm>(state));
  state.hangs_underway = 1;
  EXPECT_TRUE(plans<RunTests>(state));
  state.tests_wanted = 0;
  EXPECT_TRUE(plans<Confirm>(state));
}

TEST(Plan, GivesReductionHalfOfTheJobsOrHalfOfOneJobsTime) {
  Situation state = testing_campaign();
  state.entries = {unreduced("a"), unreduced("b"), unreduced("c")};
  state.entries[0].is_being_reduced = true;
  EXPECT_EQ(planned<Reduce>(state).id, "b");
  state.entries[1].is_being_reduced = true;
  EXPECT_TRUE(plans<RunTests>(state));

  state.entries = {unreduced("a")};
  state.jobs = 1;
  state.time = {.generating = 10, .testing = 90, .reducing = 100};
  EXPECT_TRUE(plans<Reduce>(state));
  state.time.reducing = 101;
  EXPECT_TRUE(plans<RunTests>(state));
}

TEST(Plan, WithOneJobReductionAndTestsTakeShortTurns) {
  Situation state = testing_campaign();
  state.jobs = 1;
  state.entries = {unreduced("a"), unreduced("b")};
  EXPECT_EQ(planned<Reduce>(state).slice, slice_seconds);

  state.entries[0].is_being_reduced = true;
  state.entries[0].stopped_with = 40;
  state.reducing_since_tests = slice_seconds;
  EXPECT_NEAR(planned<RunTests>(state).most, slice_seconds / 0.1, 1);
  state.reducing_since_tests = 0;
  EXPECT_EQ(planned<Resume>(state).id, "a");

  state.reducing_since_tests = slice_seconds;
  state.seconds_left = 41;
  EXPECT_TRUE(plans<Resume>(state));
  state.seconds_left.reset();
  state.tests_wanted = 0;
  EXPECT_TRUE(plans<Resume>(state));
}

TEST(Plan, ReducesInOrderOfPromise) {
  Situation state = testing_campaign();
  state.devices[0].seconds_reducing_others = 20;
  state.entries = {unreduced("second try"),
                   unreduced("hang", Verdict::hang),
                   unreduced("crash", Verdict::compiler_crash),
                   unreduced("familiar"),
                   unreduced("large"),
                   unreduced("small"),
                   unreduced("finding")};
  state.entries[0].reductions = 1;
  state.entries[3].novelty = 0.5;
  state.entries[5].tokens = 100;
  state.entries[6].is_finding = true;
  for (; !state.entries.empty(); state.entries.pop_back())
    EXPECT_EQ(planned<Reduce>(state).id, state.entries.back().id);
}

TEST(Plan, DoesNotReduceWithoutTheDeviceOrAfterTwoTries) {
  Situation state = testing_campaign();
  state.entries = {unreduced("a"), unreduced("b")};
  state.entries[0].device.reset();
  state.entries[1].reductions = 2;
  EXPECT_TRUE(plans<RunTests>(state));
}

TEST(Plan, RationsLongShotsWhileThereIsTestingToDo) {
  Situation state = testing_campaign();
  state.entries = {unreduced("a")};
  state.entries[0].novelty = 0.01;
  state.time.reducing = 75;
  EXPECT_TRUE(plans<Reduce>(state));
  state.time.reducing = 76;
  EXPECT_TRUE(plans<RunTests>(state));
  state.tests_wanted = 0;
  EXPECT_TRUE(plans<Reduce>(state));
}

TEST(Plan, FitsAReductionToTheDeviceAndToTheEndOfTheRun) {
  Situation state = testing_campaign();
  state.entries = {unreduced("a")};
  EXPECT_EQ(planned<Reduce>(state).seconds, 50);
  state.devices[0].seconds_per_test = 0.001;
  EXPECT_EQ(planned<Reduce>(state).seconds, 15);
  state.entries[0].reductions = 1;
  EXPECT_EQ(planned<Reduce>(state).seconds, 45);
  EXPECT_TRUE(planned<Reduce>(state).has_full_time);
  state.seconds_left = 11;
  EXPECT_EQ(planned<Reduce>(state).seconds, 10);
  EXPECT_FALSE(planned<Reduce>(state).has_full_time);
  state.seconds_left = 4;
  EXPECT_TRUE(plans<RunTests>(state));
}

}  // namespace
}  // namespace cldelta::campaign
