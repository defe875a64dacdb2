#include "oracle/route.h"

#include <gtest/gtest.h>

namespace cldelta::oracle {
namespace {

device::Device route_of(const std::string& producer, const std::string& consumer) {
  return {
      .id = producer + "-on-" + consumer,
      .driver = {.library = consumer},
      .chain = {.tools = {{producer}, {"spirv-val"}}, .family = producer, .consumer = consumer}};
}

/// For a wrong result of p's module on c.
std::string culprit_given(std::optional<Verdict> second_producer,
                          std::optional<Verdict> second_consumer) {
  const device::Device other_producer = route_of("q", "c"), other_consumer = route_of("p", "d");
  const device::Device unrelated = route_of("q", "d");
  std::vector<Testimony> others = {{&unrelated, Verdict::wrong_result}};
  if (second_producer) others.push_back({&other_producer, *second_producer});
  if (second_consumer) others.push_back({&other_consumer, *second_consumer});
  const std::string text =
      producer_or_consumer(route_of("p", "c"), {.verdict = Verdict::wrong_result}, others).value();
  return text.substr(0, text.find(" is at fault"));
}

TEST(Route, OneSideIsNamedOnlyIfBothSecondsAgree) {
  using enum Verdict;
  const std::string both = "The producer, p, or the consumer, c,";
  EXPECT_EQ(culprit_given(ok, wrong_result), "The producer, p,");
  EXPECT_EQ(culprit_given(wrong_result, ok), "The consumer, c,");
  EXPECT_EQ(culprit_given(ok, ok), both);
  EXPECT_EQ(culprit_given(wrong_result, wrong_result), both);
  EXPECT_EQ(culprit_given(ok, compiler_crash), both);
  EXPECT_EQ(culprit_given(std::nullopt, wrong_result), both);
  EXPECT_EQ(culprit_given(wrong_result, std::nullopt), both);
}

TEST(Route, AFailedToolClearsTheDriver) {
  const DeviceResult refused{.verdict = Verdict::build_failure, .outcome = {.tool = "spirv-val"}};
  EXPECT_TRUE(
      producer_or_consumer(route_of("p", "c"), refused, {})->starts_with("The producer, p, is"));
  EXPECT_FALSE(producer_or_consumer({.id = "plain"}, refused, {}));
}

}  // namespace
}  // namespace cldelta::oracle
