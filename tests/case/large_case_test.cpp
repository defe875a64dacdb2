// Cases whose data would not fit in a case file as lists.
#include <gtest/gtest.h>

#include <random>

#include "case/data.h"
#include "case/load.h"
#include "case/packed.h"
#include "case/write.h"
#include "support/files.h"

namespace cldelta::cases {
namespace {

/// With that many floats expected, each allowing `ulps_of(cell)` neighbours.
Case expecting_floats(std::size_t count, std::uint64_t (*ulps_of)(std::size_t)) {
  Case test =
      parse_case("/* cldelta\nglobal = 1\n[args]\nout = { count = " + std::to_string(count) +
                     " }\n*/\nkernel void k(global float *out) {}",
                 "k");
  std::mt19937 random;
  std::vector<Allowed>& cells = test.expectations.emplace_back().cells;
  for (std::size_t i = 0; i < count; ++i)
    cells.push_back(allowing(lang::Scalar::f32, 0x3000'0000 + random() % 0x100'0000, ulps_of(i)));
  return test;
}

/// Returns the case file's text.
std::string saved_and_read_back(const Case& test) {
  const tests::Files files;
  save_case(test, files.path("k.cl"));
  EXPECT_TRUE(load_case(files.path("k.cl")).expectations == test.expectations);
  return read_text(files.path("k.cl"));
}

TEST(LargeCase, EqualRangesStayInVersionOne) {
  const std::string text =
      saved_and_read_back(expecting_floats(20'000, [](std::size_t) { return std::uint64_t{3}; }));
  EXPECT_CONTAINS(text, "version = 1\n");
  EXPECT_CONTAINS(text, "out = { ulp = 3, file = \"k.out.expected.bin\" }");
}

TEST(LargeCase, UnequalRangesArePackedOnlyWhereNoListFits) {
  const auto varied = [](std::size_t cell) -> std::uint64_t { return cell % 5; };
  EXPECT_CONTAINS(saved_and_read_back(expecting_floats(20'000, varied)), "version = 1\n");
  const std::string text = saved_and_read_back(expecting_floats(1'300'000, varied));
  EXPECT_CONTAINS(text, "version = 2\n");
  EXPECT_LT(text.size(), 300u);
}

TEST(LargeCase, PackedResultsHoldEveryRuleAsDocumented) {
  const auto expected = [](const std::string& entry) {
    return parse_case("/* cldelta\nglobal = 1\n[args]\nout = { count = 6 }\n[expect]\nout = " +
                          entry + "\n*/\nkernel void k(global char *out) {}",
                      "k")
        .expectations.at(0)
        .cells;
  };
  const auto packed = [&](const std::string& bytes) {
    return expected("{ packed = true, bytes = \"" + bytes + "\" }");
  };
  const std::vector<Allowed> cells = packed("00ff 01020103 02020103 0400 050709000000 0005");
  EXPECT_TRUE(cells == expected("[-1, { value = 2, min = 1, max = 3 }, { value = 2, min = 1, max = "
                                "3, nan = true }, \"any\", { value = 7, group = 9 }, 5]"));
  const Shape shape{1, {{0, lang::Scalar::i8}}};
  EXPECT_TRUE(unpack(shape, pack(shape, cells), cells.size()) == cells);
  for (const char* last : {"", "00", "0005 0005", "0605", "01020301"})
    EXPECT_CONTAINS(tests::failure_of([&] { packed(std::string(20, '0') + last); }), "packed");
}

}  // namespace
}  // namespace cldelta::cases
