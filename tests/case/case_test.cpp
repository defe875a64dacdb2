#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "case/arguments.h"
#include "case/data.h"
#include "case/load.h"
#include "case/retargeter.h"
#include "case/seeds.h"
#include "case/source.h"
#include "case/write.h"
#include "support/files.h"
#include "support/paths.h"

namespace cldelta::cases {
namespace {

using Cells = std::vector<std::uint64_t>;
using lang::Scalar;
using tests::failure_of;

constexpr std::string_view scale_kernel = "kernel void k(global int *out, uchar n) {}\n";

std::string case_file(std::string_view header, std::string_view source = scale_kernel) {
  return fmt::format("/* cldelta\n{}\n*/\n{}", header, source);
}

Cells cells_of(const Case& test, std::uint32_t argument) {
  return to_cells(shape_of(test, argument), *bytes_at(test, argument));
}

void expect_same_case(const Case& a, const Case& b) {
  EXPECT_TRUE(same_launch(a, b) && a.expectations == b.expectations && a.options == b.options)
      << case_text(a) << case_text(b);
}

TEST(CaseBuffers, AreNamedAndSharedWhereverTheirOwnerStands) {
  const Case test = parse_case(
      "/* cldelta\nglobal = 1\n[args]\nn = 1\nview = { alias = \"whole\" }\nin = [1]\n"
      "whole = [2.0, 3.0]\n[expect]\nwhole = [2.0, 3.0]\n*/\n"
      "kernel void k(int n, global char *view, global int *in, global float *whole) {}",
      "k");
  const BufferId whole = test.expectations.at(0).buffer;
  EXPECT_EQ(test.buffers.size(), 2u);
  EXPECT_EQ(test.buffers[whole].name, "whole");
  EXPECT_EQ(owner_of(test, whole), 3u);
  EXPECT_EQ(shape_of(test, whole).element_size, 4u);
  EXPECT_EQ(buffer_passed_by(test.launch().arguments[1]), whole);
  EXPECT_EQ(results_by_buffer(test, {{}, {}, {7}, {8}})[whole], launch::Bytes{8});

  Case again = test;
  set_launch(again, standalone_launch(test));
  EXPECT_TRUE(same_launch(again, test));
}

TEST(CaseFile, HoldsEveryKindOfArgumentAndExpectation) {
  const Case test = load_case(tests::source_path("tests/fuzz/case/everything.cl"));
  const std::vector<launch::Argument> arguments = standalone_launch(test).arguments;
  EXPECT_EQ(test.options, "-DNOTE=\"*/\"");
  EXPECT_TRUE(test.launch().out_of_order);
  EXPECT_EQ(cells_of(test, 0), (Cells{-2ul, -1ul, 0, 1, 2, 3}));
  EXPECT_EQ(cells_of(test, 1),
            (Cells{0x3dcccccd, 0x80000000, 0x7f800000, 0x7fc00000, 1, 0xffc00001}));
  EXPECT_EQ(*bytes_of(arguments[2]), (launch::Bytes{1, 2, 1, 0, 2, 1, 2, 0}));
  EXPECT_EQ(bytes_of(arguments[3])->size(), 19u);
  EXPECT_FALSE(std::get<launch::Buffer>(arguments[4]).initialized);
  EXPECT_TRUE(std::holds_alternative<launch::NullBuffer>(arguments[5]));
  EXPECT_EQ(std::get<launch::Alias>(arguments[6]), (launch::Alias{4, 128, 16}));
  EXPECT_EQ(std::get<launch::LocalBuffer>(arguments[7]).size, 24u);
  EXPECT_EQ(cells_of(test, 8), Cells{~0ul});
  EXPECT_EQ(cells_of(test, 9), (Cells{-1ul, 0x4004000000000000}));
  EXPECT_EQ(cells_of(test, 10), (Cells{0x3c00, 0x3800, 0x7bff, 1}));
  EXPECT_EQ(std::get<launch::Sampler>(arguments[11]), (launch::Sampler{true, 0x1133, 0x1141}));

  using enum Allowed::Kind;
  const Allowed eight{.kind = unordered, .group = 1, .nominal = 8};
  EXPECT_EQ(test.expectations[0].cells,
            (std::vector<Allowed>{{.nominal = 1},
                                  {.kind = any},
                                  {.kind = range, .nominal = -3ul, .low = -3ul, .high = 4},
                                  {.kind = unordered, .group = 1, .nominal = 7},
                                  eight,
                                  eight}));
  const std::vector<Allowed>& floats = test.expectations[1].cells;
  EXPECT_EQ(floats[0],
            (Allowed{.kind = range, .nominal = 0x3f800000, .low = 0x3f7ffffe, .high = 0x3f800002}));
  EXPECT_EQ(floats[1], (Allowed{.kind = range, .low = 0x80000002, .high = 2}));
  EXPECT_EQ(floats[2].kind, exact);
  EXPECT_EQ(floats[3].kind, nan);
  EXPECT_TRUE(floats[4].may_be_nan);
  expect_same_case(parse_case(case_text(test), "again"), test);
}

TEST(CaseFile, KnownCasesAreWrittenAndReadBackTheSame) {
  for (const char* folder : {"seeds", "tests/cases"})
    for (const auto& path : tests::kernels_in(folder)) {
      const Case test = load_case(path);
      expect_same_case(parse_case(case_text(test), "again"), test);
    }
  EXPECT_EQ(builtin_seeds().size(), 5u);
}

TEST(CaseFile, RandomDataIsWrittenAndReadBackTheSame) {
  std::mt19937_64 random(1);
  for (const char* type :
       {"char", "ushort3", "long", "ulong", "half", "float", "double", "struct s"}) {
    Case test = parse_case(
        case_file(
            "global = 1\nargs.data.count = 1",
            fmt::format("struct s {{ char c; float f; }}; kernel void k(global {} *data) {{}}",
                        type)),
        type);
    const Shape shape = shape_of(test, 0);
    for (int round = 0; round < 12; ++round) {
      Cells cells((1 + random() % 200) * shape.slots.size());
      const std::uint64_t start = random(), step = random() >> random() % 64;
      for (std::size_t i = 0; i < cells.size(); ++i)
        cells[i] = round % 4 == 0 ? random() >> random() % 2 * (random() % 64)
                                  : start + step * (round % 4 == 1   ? i
                                                    : round % 4 == 2 ? i % 5
                                                                     : i / 20);
      *buffer_at(test, 0) = launch::Buffer{to_bytes(shape, cells)};
      test.expectations = {{BufferId{0}}};
      for (const std::uint64_t bits : cells_of(test, 0))
        test.expectations[0].cells.push_back({.nominal = bits});
      const Case again = parse_case(case_text(test), type);
      EXPECT_TRUE(same_launch(again, test)) << case_text(test);
      for (std::size_t i = 0; i < cells.size(); ++i)
        ASSERT_EQ(again.expectations[0].cells[i].nominal, test.expectations[0].cells[i].nominal);
    }
  }
}

TEST(CaseFile, IsReadAsPeopleSaveIt) {
  const tests::Files files;
  const std::string header = "global = [8]\n[args]\nout = { count = 8, fill = 3 }\nn = 2";
  const Case clean = load_case(files.write("clean.cl", case_file(header)));
  std::string windows = "\xef\xbb\xbf";
  for (const char character : case_file(header))
    windows += character == '\n' ? "\r\n" : std::string(1, character);
  const std::string kernel(scale_kernel);
  for (const std::string& text : {
           windows,
           case_file("global\u00a0= 8\n\u00a0[args]\nout = { count = 8, fill = 3 }\nn =\u00a0 2"),
           "/* Licence: cldelta may use this. */\n// cldelta is a tool\n" + case_file(header),
           kernel + case_file(header, ""),
           case_file("\tglobal\t=\t8  # caf\xe9\n[args]\nout = { count = 8, fill = 3.0 }\nn = [2]",
                     "kernel void k(global int *out, uchar n) {} // \xe9"),
           "/**\n * cldelta\n * global = 8\n * [args]\n * out = [[3, 3, 3, 3], [3, 3, 3, 3]]\n * n "
           "= \"2u\"\n */" +
               kernel,
           "// cldelta\n// global = 8\n// [args]\n// out = { count = 8, fill = 3 }\n// n = 2\n" +
               kernel,
       })
    expect_same_case(load_case(files.write("my case.cl", text)), clean);
}

TEST(CaseFile, NoBreakSpacesStayOnlyInQuotes) {
  const tests::Files files;
  EXPECT_EQ(read_text(files.write("k.cl", "a\u00a0\"\\\"\u00a0\"\u00a0// it's\n\u00a0")),
            "a \"\\\"\u00a0\" // it's\n ");
}

TEST(CaseFile, EachMistakeGetsItsLineAndACure) {
  const std::string start = "global = 8\n[args]\n";
  const std::pair<std::string, std::string_view> mistakes[] = {
      {"globl = 8", "k.cl:2: unknown key 'globl'; did you mean 'global'?"},
      {"global = [8", "this is not TOML"},
      {"global = 0", "k.cl:2: global must be a whole number, 1 or more"},
      {"global = [1, 1, 1, 1]", "k.cl:2: global has one to three dimensions"},
      {"global = 8\nlocal = 3", "3 does not divide the global size 8"},
      {"global = [65536, 65536, 2]", "past the limit of 4294967296 work-items"},
      {"version = 99\nnovelty = 1", "k.cl:2: this cldelta reads version 3"},
      {"global = 8\nkernel = \"j\"", "no kernel 'j'; use one of: k"},
      {start + "otu = { count = 8 }", "k.cl:4: unknown parameter 'otu'; use one of: out, n"},
      {start + "out = { cont = 8 }", "k.cl:4: unknown key 'cont'; did you mean 'count'?"},
      {start + "local = 4", "k.cl:4: local is no parameter; move it above [args]"},
      {start + "out = 5", "k.cl:4: out is a pointer, and needs a length"},
      {start + "out = { count = 3, values = [1, 2] }",
       "k.cl:4: out has 3 scalars, and 2 are given"},
      {start + "out = { count = 1, fill = 1, range = [0, 1] }", "has both 'fill' and 'range'"},
      {start + "out = [\n1,\n1.5]", "k.cl:6: 1.5 does not fit the type int; write a whole number"},
      {start + "n = 256", "k.cl:4: 256 does not fit the type uchar; cut to that type it is 0"},
      {start + "out = { count = 1000000000000 }", "past the limit of 2 GiB"},
      {start + "out = { alias = \"out\" }", "must be given a buffer of its own"},
      {start + "out = [1]", "the parameter n has no argument"},
      {start + "out = [1]\nn = 1\n[expect]\nout = { fill = 1, ulp = 1 }",
       "k.cl:7: ulp is for floats"},
  };
  for (const auto& [header, message] : mistakes)
    EXPECT_CONTAINS(failure_of([text = case_file(header)] { parse_case(text, "k.cl"); }),
                    std::string(message));
  EXPECT_CONTAINS(failure_of([] { load_case("missing.cl"); }), "cannot read missing.cl");
  EXPECT_CONTAINS(failure_of([] { parse_case("/* cldelta\nglobal = 1\n", "k.cl"); }),
                  "k.cl:1: the header never ends");
}

TEST(CaseFile, FlagsOverrideTheHeaderAndOutdateItsAnswer) {
  const tests::Files files;
  const std::string path = files.write(
      "k.cl",
      case_file("global = 2\noptions = \"-w\"\n[args]\nout = [1, 2]\n[expect]\nout = [3, 4]"));
  const Case supplied = load_case(path, {}, {.options = "-I.", .arguments = {"n=7"}});
  EXPECT_EQ(cells_of(supplied, 1), Cells{7});
  EXPECT_EQ(supplied.options, "-w");
  EXPECT_EQ(supplied.expectations.size(), 1u);
  const Case changed = load_case(
      path, {}, {.global = Cells{1}, .options = "", .arguments = {"n=7", "out={count=1}"}});
  EXPECT_EQ(cells_of(changed, 0), Cells{0});
  EXPECT_EQ(changed.options, "");
  EXPECT_TRUE(changed.expectations.empty());
}

TEST(CaseFile, LargeBuffersGoToSideFiles) {
  const tests::Files files;
  Case test = parse_case(case_file("global = 1\n[args]\nout = { count = 1 }\nn = 1"), "k");
  launch::Bytes noise(1 << 16);
  std::generate(noise.begin(), noise.end(), std::mt19937());
  *buffer_at(test, 0) = launch::Buffer{noise};
  save_case(test, files.path("big.cl"));
  EXPECT_LT(read_text(files.path("big.cl")).size(), 200u);
  expect_same_case(load_case(files.path("big.cl")), test);
}

TEST(Retarget, ConvertsDataAndRevivesRejectedCases) {
  const Case wide = parse_case(
      case_file("global = 1\nargs.x = [0.5, 2]\nexpect.x = [1, 1]",
                "#ifdef cl_khr_fp64\n#define real double\n#else\n#define real float\n#endif\n"
                "kernel void k(global real *x) {}"),
      "k");
  const Case narrow = retarget(wide, {.extensions = {}});
  EXPECT_EQ(cells_of(narrow, 0), (Cells{0x3f000000, 0x40000000}));
  EXPECT_TRUE(narrow.expectations.empty());
  expect_same_case(retarget(wide, {.address_bits = 32}), wide);

  const Case rejected = parse_case(
      case_file("global = 1\nargs.x = 1.5", "kernel void k(double x) {}"), "k", {.extensions = {}});
  ASSERT_TRUE(rejected.rejection);
  EXPECT_EQ(cells_of(retarget(rejected, {}), 0), Cells{0x3ff8000000000000});
  EXPECT_EQ(cells_of(parse_case(case_text(rejected), "again"), 0), Cells{0x3ff8000000000000});
}

TEST(Retarget, ParsesSharedTextOnceForEachTargetAndOptions) {
  const Case test = parse_case(case_file("global = 1\n[args]\nout = [5]\nn = 2"), "k");
  Case other = test;
  other.launch().global = {7};
  Retargeter retargeter;
  const Case first = retargeter.retarget(test, {});
  const Case second = retargeter.retarget(other, {});
  EXPECT_EQ(second.program.declarations, first.program.declarations);
  expect_same_case(second, other);
  EXPECT_EQ(retargeter.retarget(test, {.address_bits = 32}).program.address_bits, 32u);
  other.options = "-Dint=(";
  EXPECT_TRUE(retargeter.retarget(other, {}).rejection);
}

TEST(WithSource, ArgumentsFollowTheirNames) {
  const Case test = parse_case(case_file("global = 1\n[args]\nout = [5]\nn = 2"), "k");
  EXPECT_EQ(cells_of(with_source(test, "kernel void k(uchar n) {}").value(), 0), Cells{2});
  EXPECT_FALSE(with_source(test, "kernel void k(int out) {}"));
  EXPECT_FALSE(with_source(test, "void k(void) {}"));
  EXPECT_TRUE(with_source(test, "kernel void k(").value().rejection);
}

TEST(Scalars, EveryHalfIsFormattedAndParsedBack) {
  for (std::uint64_t bits = 0; bits <= 0xffff; ++bits)
    ASSERT_EQ(parse_scalar(Scalar::f16, format_scalar(Scalar::f16, bits)), bits);
  EXPECT_EQ(parse_scalar(Scalar::i8, "-128"), -128ul);
  for (const auto& [scalar, text] : {std::pair{Scalar::i8, "128"},
                                     {Scalar::u8, "-1"},
                                     {Scalar::i32, ""},
                                     {Scalar::f32, "1e39"},
                                     {Scalar::f32, "1,5"}})
    EXPECT_FALSE(parse_scalar(scalar, text)) << text;
}

}  // namespace
}  // namespace cldelta::cases
