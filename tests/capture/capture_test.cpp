#include "interop/capture.h"

#include <gtest/gtest.h>

#include <csignal>

#include "case/arguments.h"
#include "case/load.h"
#include "case/source.h"
#include "device/requests.h"
#include "process/scratch.h"
#include "support/paths.h"

namespace cldelta::interop {
namespace {

class Capturing : public testing::Test {
 protected:
  Capture play(const std::string& scene, CaptureSettings settings = {}) const {
    settings.folder = folder_.path() + "/saved cases";
    return capture_program({"env", "OCL_ICD_VENDORS=pocl.icd", "POCL_CACHE_DIR=" + folder_.path(),
                            tests::binary_path("bin/captured-program"), scene, folder_.path()},
                           settings);
  }

  /// The first argument after the saved case has run.
  static device::Ints replay(const CapturedCase& saved) {
    device::Pool pool;
    const device::Device pocl = device::only_device(pool, "pocl");
    const cases::Case test = cases::load_case(saved.file, pocl.target);
    return device::ints_in(
        pool.run(pocl, {cases::source_of(test), test.options, {cases::standalone_launch(test)}})
            .launches[0]);
  }

  static std::vector<std::uint64_t> numbers(const Capture& capture) {
    std::vector<std::uint64_t> saved;
    for (const CapturedCase& one : capture.cases) saved.push_back(one.launch);
    return saved;
  }

  const process::ScratchFolder folder_;
};

TEST_F(Capturing, ACaseGivesWhatTheProgramGot) {
  const Capture capture = play("every-argument");
  EXPECT_EQ(capture.exit_status, 42);
  ASSERT_EQ(numbers(capture), std::vector<std::uint64_t>{1});
  const cases::Case test = cases::load_case(capture.cases[0].file);
  EXPECT_EQ(test.options, "-DSCALE=2");
  EXPECT_TRUE(test.launch().arguments[1] == cases::Argument(cases::SharedBuffer{}));
  EXPECT_TRUE(test.launch().arguments[2] ==
              cases::Argument(cases::SharedBuffer{.offset = 512, .size = 16}));
  device::Ints out = replay(capture.cases[0]);
  out.resize(4);
  EXPECT_EQ(out, (device::Ints{0, 1187, 1187, 3}));
}

TEST_F(Capturing, SkipsRepeatsAndObeysFilters) {
  const Capture limited = play("loops", {.cases_per_kernel = 2});
  EXPECT_EQ(limited.exit_status, 12);
  EXPECT_EQ(numbers(limited), (std::vector<std::uint64_t>{1, 6, 7}));
  EXPECT_EQ(limited.repeats, 4u);
  ASSERT_EQ(limited.uncaptured.size(), 1u);
  EXPECT_EQ(limited.uncaptured[0].count, 3u);

  const Capture picked = play("loops", {.kernels = {"b*"}, .launches = {{4, 6}, {10, 10}}});
  ASSERT_EQ(numbers(picked), (std::vector<std::uint64_t>{6, 10}));
  EXPECT_TRUE(picked.cases[0].file.ends_with("0006-bump-2.cl"));
  const launch::Launch last = cases::standalone_launch(cases::load_case(picked.cases[1].file));
  EXPECT_EQ(std::get<launch::Buffer>(last.arguments[0]).bytes[0], 11);
}

TEST_F(Capturing, ABufferIsUninitializedUntilSomethingStoresInIt) {
  std::vector<launch::Buffer> buffers;
  for (const CapturedCase& saved : play("blank-buffers").cases)
    buffers.push_back(*cases::buffer_at(cases::load_case(saved.file), 0));
  ASSERT_EQ(buffers.size(), 3u);
  EXPECT_FALSE(buffers[0].initialized);
  EXPECT_TRUE(buffers[1] == device::buffer_of({7}));
  EXPECT_TRUE(buffers[2] == device::buffer_of({5}));
}

TEST_F(Capturing, NamesWhatItCannotRecord) {
  const Capture capture = play("obstacles");
  EXPECT_EQ(capture.exit_status, 1);
  EXPECT_TRUE(capture.cases.empty());
  ASSERT_EQ(capture.uncaptured.size(), 3u);
  for (std::size_t index = 0;
       const char* words : {"binary", "shared virtual memory", "ended before its inputs"})
    EXPECT_NE(capture.uncaptured[index++].reason.find(words), std::string::npos) << words;
}

TEST_F(Capturing, FollowsUserEventsCallbacksAndBinaries) {
  const Capture capture = play("habits");
  EXPECT_EQ(capture.exit_status, 5);
  ASSERT_EQ(capture.cases.size(), 5u);
  for (const CapturedCase& saved : capture.cases)
    EXPECT_EQ(cases::buffer_at(cases::load_case(saved.file), 0)->bytes[0], saved.launch - 1);
}

TEST_F(Capturing, SavesEveryKindOfImageUnderOpenClC3) {
  constexpr int sum = 4 + 5 + 20 + 88 + 63;
  const Capture capture = play("every-image");
  EXPECT_EQ(capture.exit_status, sum);
  ASSERT_EQ(numbers(capture), std::vector<std::uint64_t>{1});
  EXPECT_EQ(replay(capture.cases[0]).at(0), sum);
}

TEST_F(Capturing, JoinsLinkedProgramsIntoOneSource) {
  const Capture capture = play("linking");
  EXPECT_EQ(capture.exit_status, 52);
  ASSERT_EQ(numbers(capture), (std::vector<std::uint64_t>{1, 2}));
  EXPECT_EQ(replay(capture.cases[0]).at(0), 26);
  const cases::Case plain = cases::load_case(capture.cases[1].file);
  EXPECT_EQ(replay(capture.cases[1]).at(0), 52);
  EXPECT_NE(plain.source->find("// as written"), std::string::npos);
}

TEST_F(Capturing, FollowsSeparateCompilation) {
  const Capture capture = play("separate-compilation");
  EXPECT_EQ(capture.exit_status, 9);
  ASSERT_EQ(capture.cases.size(), 1u);
  EXPECT_EQ(replay(capture.cases[0]).at(0), 9);
}

TEST_F(Capturing, KeepsAFailedBuildAndTheLaunchBeforeACrash) {
  const Capture capture = play("crash");
  EXPECT_EQ(capture.signal, SIGKILL);
  ASSERT_EQ(numbers(capture), (std::vector<std::uint64_t>{1, 0}));
  EXPECT_TRUE(cases::load_case(capture.cases[1].file).rejection);
  EXPECT_NE(capture.cases[1].refusal.value_or("").find("undeclared"), std::string::npos);
}

TEST_F(Capturing, SaysWhenAProgramUsesNoOpenClOrCannotStart) {
  EXPECT_FALSE(capture_program({"true"}, {.folder = folder_.path()}).was_attached);
  EXPECT_THROW(capture_program({"cldelta-absent-program"}, {.folder = folder_.path()}),
               std::runtime_error);
}

}  // namespace
}  // namespace cldelta::interop
