#include "launch/protocol.h"

#include <gtest/gtest.h>

#include <random>

#include "launch/sub_groups.h"

namespace cldelta::launch {
namespace {

class RandomMessages {
 public:
  explicit RandomMessages(unsigned seed) : random_(seed) {}

  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

  Message message() {
    switch (below(7)) {
      case 0: return Greeting{text(), text(), {text(), text()}, text()};
      case 1: return Open{text(), {text()}, wide(), {{text(), text()}}};
      case 2: return DriverReport{outcome(), {device(), device()}, {text()}, {{text(), text()}}};
      case 3: return Build{narrow(), text(), text(), wide()};
      case 4: return Run{launch(), flag(), wide(), flag()};
      case 5: return outcome();
      default: return Entering{static_cast<Phase>(below(5))};
    }
  }

 private:
  std::uint64_t wide() { return random_(); }
  std::uint32_t narrow() { return static_cast<std::uint32_t>(random_()); }
  bool flag() { return below(2) != 0; }
  Bytes bytes() {
    Bytes result(below(12));
    for (std::uint8_t& byte : result) byte = static_cast<std::uint8_t>(random_());
    return result;
  }
  std::string text() {
    const Bytes letters = bytes();
    return {letters.begin(), letters.end()};
  }

  // Every member is given by position, so one that the protocol drops shows as a difference.
  Launch launch() {
    return {text(),
            {wide(), wide()},
            {wide()},
            {wide()},
            flag(),
            {Value{bytes()}, Buffer{bytes(), flag()}, LocalBuffer{wide()}, NullBuffer{},
             Alias{narrow(), wide(), wide()},
             Image{narrow(), narrow(), narrow(), narrow(), bytes(),
                   static_cast<ImageType>(below(6)), narrow(), static_cast<ImageUse>(below(4))},
             Sampler{flag(), narrow(), narrow()}}};
  }
  Outcome outcome() {
    return {static_cast<Status>(below(10)),
            static_cast<Phase>(below(5)),
            -static_cast<int>(below(99)),
            text(),
            narrow(),
            text(),
            text(),
            {static_cast<int>(below(32)),
             static_cast<int>(below(256)),
             flag(),
             {{text(), text(), wide()}}},
            {bytes(), bytes()},
            wide(),
            wide(),
            narrow() / 7.0,
            narrow() / 9.0,
            flag() ? std::optional(text()) : std::nullopt,
            flag(),
            wide(),
            wide(),
            flag() ? std::optional(SubGroups{narrow(), flag()}) : std::nullopt};
  }
  DeviceReport device() {
    return {text(),
            text(),
            text(),
            text(),
            text(),
            text(),
            text(),
            text(),
            text(),
            wide(),
            narrow(),
            flag(),
            flag(),
            flag(),
            {wide(), {wide()}, wide(), wide(), wide(), wide(),     wide(), wide(),
             wide(), wide(),   wide(), flag(), flag(), {narrow()}, wide(), wide(),
             wide(), wide(),   wide(), wide(), wide(), wide(),     wide(), wide()},
            flag(),
            flag()};
  }

  std::mt19937_64 random_;
};

TEST(Protocol, MessagesSurviveAStreamThatIsCutAnywhere) {
  RandomMessages random(1);
  std::vector<Message> sent, taken;
  std::string stream, received;
  for (int count = 0; count < 1000; ++count) stream += encode(sent.emplace_back(random.message()));
  for (std::size_t at = 0; at < stream.size();) {
    const std::size_t size = 1 + random.below(300);
    received += stream.substr(at, size);
    at += size;
    while (auto message = take_message(received)) taken.push_back(*message);
  }
  EXPECT_TRUE(taken == sent);
  EXPECT_EQ(received, "");
}

TEST(Protocol, DamagedBytesAreRefusedOrMeanJustWhatTheySay) {
  RandomMessages random(2);
  int refused = 0, accepted = 0;
  for (int count = 0; count < 10000; ++count) {
    std::string damaged = encode(random.message());
    for (auto hits = 1 + random.below(3); hits > 0; --hits)
      damaged[random.below(damaged.size())] = static_cast<char>(random.below(256));
    std::string rest = damaged;
    try {
      Protocol spoken{};
      if (const auto message = take_message(rest, &spoken)) {
        ASSERT_EQ(encode(*message, spoken) + rest, damaged);
        ++accepted;
      }
    } catch (const std::runtime_error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 1000);
  EXPECT_GT(accepted, 1000);
}

TEST(Protocol, LayoutIsThatOfItsVersion) {
  const char expected[] =
      "\x20\0\0\0\3\7\0\0\0\2\0\0\0\0\0\0\0ab\1\0\0\0\0\0\0\0w\x10\0\0\0\0\0\0\0";
  EXPECT_EQ(encode(Build{7, "ab", "w", 16}, Protocol::version_1),
            std::string(expected, sizeof expected - 1));
}

TEST(Protocol, Version1LeavesOutWhatVersion2Added) {
  Outcome outcome{.status = Status::ok, .results = {{1, 2}}};
  const Outcome original = outcome;
  outcome.printed = "text";
  outcome.sub_groups = SubGroups{8, true};
  std::string bytes = encode(outcome, Protocol::version_1);
  Protocol spoken = Protocol::version_2;
  EXPECT_TRUE(take_message(bytes, &spoken) == Message(original));
  EXPECT_EQ(spoken, Protocol::version_1);
}

TEST(SubGroups, TheCountTellsTheLayout) {
  const auto layout = [](SubGroupAnswer answer, const std::vector<std::uint64_t>& local,
                         SubGroupAnswer column = {}) {
    return layout_of(answer, local, [&](const std::vector<std::uint64_t>&) { return column; });
  };
  EXPECT_EQ(layout({8, 3}, {20}), (SubGroups{8, false}));
  EXPECT_EQ(layout({8, 4}, {16, 2}), (SubGroups{8, false}));
  EXPECT_EQ(layout({8, 3}, {12, 2}), (SubGroups{8, false}));
  EXPECT_EQ(layout({8, 4}, {12, 2}), (SubGroups{8, true}));
  EXPECT_EQ(layout({8, 5}, {12, 2}), std::nullopt);
  EXPECT_EQ(layout({0, 0}, {12, 2}), std::nullopt);
  // Two rows of 15 make four sub-groups either way.
  EXPECT_EQ(layout({8, 4}, {15, 2}, {8, 1}), (SubGroups{8, false}));
  EXPECT_EQ(layout({8, 4}, {15, 2}, {8, 2}), (SubGroups{8, true}));
  EXPECT_EQ(layout({8, 4}, {15, 2}, {1, 2}), std::nullopt);
}

TEST(Outcome, IsDescribedInALine) {
  EXPECT_EQ(describe({.status = Status::api_error, .error = -54, .call = "clEnqueueNDRangeKernel"}),
            "clEnqueueNDRangeKernel returned CL_INVALID_WORK_GROUP_SIZE");
  EXPECT_EQ(describe({.status = Status::crashed, .phase = Phase::run, .crash = {6, 0, true}}),
            "SIGABRT in the compiler, in the launch");
  EXPECT_EQ(error_name(-5), "CL_OUT_OF_RESOURCES");
  EXPECT_EQ(error_name(-25), "error -25");
  EXPECT_EQ(error_name(3), "error 3");
}

}  // namespace
}  // namespace cldelta::launch
