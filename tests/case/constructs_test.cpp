#include <fmt/core.h>
#include <gtest/gtest.h>

#include "case/arguments.h"
#include "case/data.h"
#include "case/images.h"
#include "case/load.h"
#include "case/source.h"
#include "case/write.h"
#include "support/files.h"

namespace cldelta::cases {
namespace {

Case with_parameter(std::string_view parameter, std::string_view tables,
                    std::string_view opening = "") {
  const lang::Target target{.opencl_version = 200,
                            .extensions = {"cl_khr_depth_images", "cl_khr_fp16"}};
  return parse_case(
      fmt::format("/* cldelta\n{}global = [1]\noptions = \"-cl-std=CL2.0\"\n{}\n*/\n"
                  "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nkernel void k({}) {{}}\n",
                  opening, tables, parameter),
      "k", target);
}

/// Also checks that it is read back the same.
std::string version_written_for(const Case& test) {
  const std::string text = case_text(test);
  const Case again = parse_case(
      text, "again", {.opencl_version = 200, .extensions = {"cl_khr_depth_images", "cl_khr_fp16"}});
  EXPECT_TRUE(same_launch(again, test) && again.expectations == test.expectations &&
              again.expected_printout == test.expected_printout &&
              again.expected_sub_groups == test.expected_sub_groups)
      << text;
  return text.substr(text.find("version = ") + 10, 1);
}

TEST(CaseImages, TakeTheirKindFromTheParameter) {
  using enum launch::ImageType;
  const std::tuple<const char*, const char*, launch::ImageType, std::size_t, const char*> rows[] = {
      {"image1d_t", "width = 5, order = 'rg', type = 'float'", image1d, 40, "3"},
      {"image1d_buffer_t", "width = 5, height = 1, order = 'r', type = 'half_float'",
       image1d_buffer, 10, "3"},
      {"image1d_array_t", "width = 5, layers = 3, order = 'abgr', type = 'snorm_int8'",
       image1d_array, 60, "3"},
      {"image2d_t", "width = 5, height = 2, order = 'rgb', type = 'unorm_short_565'", image2d, 20,
       "1"},
      {"image2d_t", "width = 5, height = 2, order = 'sRGBA', type = 'unorm_int8'", image2d, 40,
       "3"},
      {"image2d_t", "width = 1, height = 1, order = 'rgba', type = 'unorm_int_101010_2'", image2d,
       4, "3"},
      {"image2d_array_t",
       "width = 2, height = 2, layers = 3, order = 'luminance', type = 'unorm_int16'",
       image2d_array, 24, "3"},
      {"image3d_t", "width = 2, height = 3, depth = 4, order = 'srgb', type = 'unorm_int8'",
       image3d, 72, "3"},
      {"image2d_depth_t", "width = 2, height = 3, type = 'float'", image2d, 24, "3"},
      {"image2d_array_depth_t", "width = 2, height = 3, layers = 2, type = 'unorm_int16'",
       image2d_array, 24, "3"}};
  for (const auto& [type, settings, wanted, size, version] : rows) {
    SCOPED_TRACE(settings);
    const Case test = with_parameter(
        fmt::format("read_write {} i", type),
        fmt::format("[args]\ni = {{ {}, range = [1, 1] }}\n[expect]\ni = {{ fill = 2 }}",
                    settings));
    const auto image = std::get<launch::Image>(standalone_launch(test).arguments.at(0));
    EXPECT_EQ(image.type, wanted);
    EXPECT_EQ(image.bytes.size(), size);
    EXPECT_EQ(image.use, launch::ImageUse::read_and_write);
    EXPECT_EQ(version_written_for(test), version);
    int takers = 0;
    for (unsigned kind = 0; kind < 8; ++kind)
      takers += can_pass(image, lang::image_type(static_cast<lang::ImageKind>(kind), {}));
    EXPECT_EQ(takers, 1);
  }
}

TEST(CaseImages, ThatCannotExistAreRefused) {
  const std::tuple<const char*, const char*, const char*> rows[] = {
      {"image2d_t", "height = 1, order = 'rgb', type = 'float'", "no image format rgb with float"},
      {"image2d_t", "height = 1, order = 'rg', type = 'unorm_short_555'",
       "needs the order rgb or rgbx"},
      {"image2d_t", "height = 1, order = 'rgb', type = 'unorm_int_101010_2'",
       "needs the order rgba"},
      {"image2d_t", "height = 1, order = 'srgba', type = 'float'", "needs unorm_int8"},
      {"image2d_t", "height = 1, order = 'depth', type = 'float'", "is for depth images"},
      {"image2d_depth_t", "height = 1, type = 'unorm_int8'", "needs unorm_int16 or float"},
      {"image1d_t", "height = 2, order = 'r', type = 'float'", "has no 'height'"},
      {"image2d_array_t", "height = 2, order = 'r', type = 'float'", "needs 'layers'"},
      {"image3d_t", "height = 2147483648, depth = 2147483648, order = 'r', type = 'float'",
       "past the limit"}};
  for (const auto& row : rows)
    EXPECT_CONTAINS(tests::failure_of([&] {
                      with_parameter(fmt::format("{} i", std::get<0>(row)),
                                     fmt::format("args.i = {{ width = 4, {} }}", std::get<1>(row)));
                    }),
                    std::get<2>(row));
}

TEST(CaseAtomics, HaveTheCellsOfTheirValues) {
  const Case test =
      with_parameter("global atomic_int *p, global atomic_float *f, local atomic_uint *l, half h",
                     "[args]\np = { count = 4, fill = -2 }\nf = [0.5]\nl = { count = 4 }\nh = "
                     "1.5\n[expect]\np = [1, 2, 3, 400]");
  EXPECT_EQ(to_cells(shape_of(test, 0u), *bytes_at(test, 0)), std::vector<std::uint64_t>(4, -2ul));
  EXPECT_EQ(*bytes_at(test, 1), (launch::Bytes{0, 0, 0, 0x3f}));
  EXPECT_EQ(std::get<launch::LocalBuffer>(test.launch().arguments[2]).size, 16u);
  EXPECT_EQ(*bytes_at(test, 3), (launch::Bytes{0, 0x3e}));
  EXPECT_EQ(version_written_for(test), "3");
}

TEST(CaseAtomics, KeepTheBytesThatTheFirstReleaseGaveThem) {
  const std::pair<const char*, const char*> rows[] = {
      {"", "size = 8, repeat = [1, 2, 0, 0]"},
      {"", "size = 8, values = [513, 513]"},
      {"", "bytes = '01020000 01020000'"},
      {"", "count = 8, bytes = '01020000 01020000'"},
      {"version = 1\n", "count = 8, values = [1, 2, 0, 0, 1, 2, 0, 0]"}};
  for (const auto& [opening, settings] : rows) {
    SCOPED_TRACE(settings);
    const bool is_typed = std::string_view(settings).find("513") != std::string_view::npos;
    const Case test =
        with_parameter("global atomic_int *p",
                       fmt::format("[args]\np = {{ {} }}\n[expect]\np = {}", settings,
                                   is_typed ? "[259, 'any']" : "[3, 1, 0, 0, 0, 'any', 0, 0]"),
                       opening);
    EXPECT_EQ(*bytes_at(test, 0), (launch::Bytes{1, 2, 0, 0, 1, 2, 0, 0}));
    EXPECT_EQ(test.expectations.at(0).cells,
              (std::vector<Allowed>{{.nominal = 259}, {.kind = Allowed::Kind::any}}));
    EXPECT_EQ(version_written_for(test), "3");
  }
}

TEST(CasePrintout, IsReadAndWrittenBack) {
  Case test = with_parameter("", R"(expect_sub_groups = { size = 8, by_rows = true }
[expect]
printf = ["one\n\ntwo", ["x = ", { text = "0.5", min = 0.25, max = 1 }, " at ", { any = "0x10" }, "\n"]])");
  using enum PrintedPiece::Kind;
  const Printout wanted{
      {{{{text, "one"}}, {}, {{text, "two"}}},
       {{{text, "x = "}, {number, "0.5", 0.25, 1}, {text, " at "}, {any, "0x10"}}}}};
  EXPECT_TRUE(test.expected_printout == wanted);
  EXPECT_EQ(test.expected_sub_groups, (launch::SubGroups{8, true}));
  EXPECT_EQ(version_written_for(test), "3");

  std::string awkward = "*/ bytes = \"00\" # it's \xff\xc3 \\" + std::string(500, '.') + "\r\t?\?/";
  test.expected_printout = Printout{{{{{text, awkward}}}}, true};
  EXPECT_EQ(version_written_for(test), "3");
  EXPECT_TRUE(with_parameter("", "expect.printf = []").expected_printout == Printout{});
  EXPECT_CONTAINS(tests::failure_of([] { with_parameter("", "expect.printf = [1]"); }),
                  "printed text is a string");
}

}  // namespace
}  // namespace cldelta::cases
