#include "case/sequence.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "case/arguments.h"
#include "case/load.h"
#include "case/source.h"
#include "case/write.h"

namespace cldelta::cases {
namespace {

constexpr std::string_view sequence_kernels =
    "kernel void copy(global const int *in, global int *out) { *out = *in; }\n"
    "kernel void scale(global float *data, float by, local int *spare) { *data *= by; }\n"
    "kernel void look(read_only image2d_t picture) {}\n";

Case sequence_with(std::string_view header, std::string_view source = sequence_kernels) {
  return parse_case(fmt::format("/* cldelta\n{}\n*/\n{}", header, source), "k");
}

std::string copy_step(std::string_view in, std::string_view out) {
  return fmt::format("[[step]]\nkernel = 'copy'\nglobal = 1\nargs = {{ in = {}, out = {} }}\n", in,
                     out);
}

const std::string two_buffers =
    "[buffers]\na = { count = 64, range = [0, 1] }\nb = { count = 2 }\n";
const std::string two_steps =
    two_buffers + copy_step("{ buffer = 'a', offset = 128, size = 8 }", "'b'") +
    "[[step]]\nkernel = 'scale'\nglobal = [2]\nlocal = [1]\nqueue = 'out-of-order'\n"
    "[step.args]\ndata = 'b'\nby = 0.5\nspare = { count = 3 }\n";

TEST(Sequence, IsReadBackAsItIsWritten) {
  const Case test = sequence_with(two_steps + "[expect]\nb = [16, 0]");
  ASSERT_EQ(test.steps.size(), 2u);
  EXPECT_EQ(test.steps[0].arguments[1], test.steps[1].arguments[0]);
  const std::string text = case_text(test);
  EXPECT_TRUE(text.starts_with("/* cldelta\nversion = 3\n")) << text;
  const Case again = parse_case(text, "again");
  EXPECT_TRUE(same_launch(again, test)) << text;
  ASSERT_EQ(again.expectations.size(), 1u);
  EXPECT_EQ(again.expectations, test.expectations);
}

TEST(Sequence, KeepsItsStepsForAnotherTarget) {
  const Case test = sequence_with(two_steps + "[expect]\nb = [16, 0]");
  const Case narrow = retarget(test, {.address_bits = 32});
  EXPECT_TRUE(same_launch(narrow, test));
  EXPECT_EQ(narrow.expectations, test.expectations);
}

TEST(Sequence, KeepsItsHeaderWhileItsSourceIsRejected) {
  const Case rejected = sequence_with(two_steps, "no source");
  ASSERT_TRUE(rejected.rejection);
  std::string text = case_text(rejected);
  text.replace(text.find("no source"), text.npos, sequence_kernels);
  EXPECT_TRUE(same_launch(parse_case(text, "mended"), sequence_with(two_steps)));
}

TEST(Sequence, OfOneStepIsWrittenInVersion1) {
  const Case test = sequence_with(two_buffers + copy_step("'a'", "'b'") + "[expect]\nb = [7, 0]");
  const std::string text = case_text(test);
  EXPECT_TRUE(text.starts_with("/* cldelta\nversion = 1\nglobal = [1]\n")) << text;
  EXPECT_NE(text.find("[expect]\nout = [7, 0]"), text.npos) << text;
}

TEST(Sequence, GivesALoneStepJustThePartThatItPasses) {
  const LoneStep lone = lone_step(sequence_with(two_steps), 0);
  EXPECT_EQ(*bytes_at(lone.test, 0), (launch::Bytes{32, 0, 0, 0, 33, 0, 0, 0}));
  EXPECT_EQ(lone.parts[BufferId{0}], (SharedBuffer{BufferId{0}, 128, 8}));
}

TEST(Sequence, SaysWhatIsWrongWithItsHeader) {
  const std::string good = copy_step("'a'", "'b'");
  const std::pair<std::string, const char*> rows[] = {
      {two_buffers, "[buffers] is for a case with [[step]]"},
      {"step = 3", "open each step with a line [[step]]"},
      {"global = 4\n" + two_buffers + good, "each step has its own global"},
      {two_buffers + good + "[[step]]\nkernel = 'copy'", "a step needs 'global'"},
      {two_buffers + good + "[[step]]\nglobal = 1", "this step needs kernel"},
      {two_buffers + good + "[[step]]\nglobal = 1\nkernel = 'cpy'", "there is no kernel 'cpy'"},
      {two_buffers + good + "[[step]]\nglobal = 1\nkernel = 'copy'", "in of copy has no argument"},
      {two_buffers + good + good + "local = 2", "step 2 (`copy`): the local size 2 does not"},
      {two_buffers + copy_step("'a'", "'c'"), "unknown buffer 'c'"},
      {two_buffers + copy_step("'a'", "'a'"), "no step passes the buffer b"},
      {two_buffers + copy_step("'a'", "{ count = 1 }"), "takes the name of an entry of [buffers]"},
      {two_buffers + copy_step("'a'", "{ buffer = 'b', size = 9 }"), "within the 8 bytes of b"},
      {two_buffers + copy_step("{ buffer = 'a', size = 8 }", "{ buffer = 'a', size = 4 }"),
       "overlap in part"},
      {two_buffers + good + "[[step]]\nglobal = 1\nkernel = 'look'\nargs = { picture = 'a' }",
       "another kind of memory"},
      {two_buffers + good + good + "[expect]\nout = [1, 2]", "unknown buffer 'out'"},
      {"[buffers]\nnull = [1]\n" + good, "cannot be named 'null'"}};
  for (const auto& [header, cause] : rows) try {
      sequence_with(header);
      ADD_FAILURE() << header;
    } catch (const std::runtime_error& error) {
      EXPECT_NE(std::string_view(error.what()).find(cause), std::string::npos) << error.what();
    }
}

}  // namespace
}  // namespace cldelta::cases
