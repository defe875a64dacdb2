#include <gtest/gtest.h>

#include <numeric>

#include "device/requests.h"
#include "support/drivers.h"

namespace cldelta::device {
namespace {

using launch::ImageType;
using launch::ImageUse;

constexpr std::uint32_t rgba_order = 0x10b5, srgba_order = 0x10c1, int32_type = 0x10d9;

launch::Image counting_image(ImageType type, std::uint32_t height, std::uint32_t depth,
                             ImageUse use) {
  Ints channels(std::size_t{4} * 2 * height * depth);
  std::iota(channels.begin(), channels.end(), 0);
  return {2, height, rgba_order, int32_type, bytes_of(channels), type, depth, use};
}

class DriverConstructs : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    if (GetParam() == std::string_view("oclgrind") && !tests::has_oclgrind())
      GTEST_SKIP() << "Oclgrind is not installed";
    device_ = only_device(pool_, GetParam());
  }

  Pool pool_;
  Device device_;
};
INSTANTIATE_TEST_SUITE_P(Worker, DriverConstructs, testing::Values("pocl", "rusticl", "oclgrind"));

TEST_P(DriverConstructs, GetsAndReturnsImagesOfEveryKind) {
  const launch::Launch launch{
      .kernel = "k",
      .global = {1},
      .arguments = {buffer_of(Ints(5)), counting_image(ImageType::image1d, 1, 1, ImageUse::read),
                    counting_image(ImageType::image1d_buffer, 1, 1, ImageUse::read),
                    counting_image(ImageType::image1d_array, 1, 3, ImageUse::read),
                    counting_image(ImageType::image2d_array, 3, 4, ImageUse::read),
                    counting_image(ImageType::image3d, 3, 4, ImageUse::read),
                    counting_image(ImageType::image2d_array, 3, 2, ImageUse::write)}};
  launch::Launch impossible = launch;
  std::get<launch::Image>(impossible.arguments[6]).channel_order = srgba_order;
  const Response response = pool_.run(device_, {.source = R"(
      kernel void k(global int *out, image1d_t a, image1d_buffer_t b, image1d_array_t c, image2d_array_t d,
                    image3d_t e, write_only image2d_array_t f) {
        out[0] = read_imagei(a, 1).x;
        out[1] = read_imagei(b, 1).y;
        out[2] = read_imagei(c, (int2)(1, 2)).x;
        out[3] = read_imagei(d, (int4)(0, 2, 3, 0)).x;
        out[4] = read_imagei(e, (int4)(1, 1, 2, 0)).w;
        write_imagei(f, (int4)(1, 2, 1, 0), (int4)(-1));
      })",
                                                .options = "-cl-std=CL1.2",
                                                .launches = {impossible, launch}});
  EXPECT_EQ(response.launches[0].status, launch::Status::unsupported)
      << describe(response.launches[0]);
  EXPECT_EQ(response.launches[0].argument, 6u);
  const launch::Outcome& outcome = response.launches[1];
  ASSERT_EQ(ints_in(outcome), (Ints{4, 5, 20, 88, 63})) << describe(outcome) << response.build.log;
  for (std::size_t read = 1; read < 6; ++read)
    EXPECT_EQ(outcome.results[read], std::get<launch::Image>(launch.arguments[read]).bytes) << read;
  Ints written(48, -1);
  std::iota(written.begin(), written.end() - 4, 0);
  EXPECT_EQ(ints_in(outcome, 6), written);
  EXPECT_TRUE(can_hold(device_.limits, std::get<launch::Image>(launch.arguments[5])));
  EXPECT_FALSE(can_hold(device_.limits,
                        {.width = 1, .height = 1, .type = ImageType::image3d, .depth = 1 << 30}));
}

TEST_P(DriverConstructs, GivesEachLaunchItsOwnPrintedText) {
  const Response response = pool_.run(
      device_,
      {.source =
           R"(kernel void k(global int *p) { for (int i = 0; i < *p; i++) printf("<%d>", i); })",
       .options = "-cl-std=CL1.2",
       .launches = {
           launch_of("k", {2}), launch_of("k", {0}), launch_of("k", {1}), {.kernel = "k"}}});
  EXPECT_EQ(response.launches[0].printed, "<0><1>");
  EXPECT_EQ(response.launches[1].printed, "");
  EXPECT_EQ(response.launches[2].printed, "<0>");
  EXPECT_EQ(response.launches[3].printed, std::nullopt);
  EXPECT_GT(device_.limits.printf_buffer, 0u);
}

TEST(Worker, CutsPrintedTextAtItsBound) {
  Pool pool;
  const std::string line(999, 'x');
  const Response response =
      pool.run(only_device(pool, tests::quick_driver()),
               {.source = "kernel void k(global int *p) { for (int i = 0; i < *p; i++) printf(\"" +
                          line + "\\n\"); }",
                .launches = {launch_of("k", {5000}), launch_of("k", {200})}});
  EXPECT_TRUE(response.launches[0].printed_is_cut);
  EXPECT_EQ(response.launches[0].printed.value().size(), launch::most_printed_bytes);
  EXPECT_FALSE(response.launches[1].printed_is_cut);
  EXPECT_EQ(response.launches[1].printed.value().size(), 200'000u);
}

TEST(Worker, AsksAboutAKernelWithoutLaunchingIt) {
  Pool pool;
  const Device device = only_device(pool, tests::quick_driver());
  const std::uint64_t builds = pool.statistics().builds;
  Request request = seven_request();
  request.only_asks = true;
  const launch::Outcome asked = pool.run(device, request).launches[0];
  EXPECT_TRUE(asked.ok() && asked.results.empty());
  EXPECT_GT(asked.kernel_work_group_size, 0u);
  EXPECT_EQ(ints_in(pool.run(device, seven_request()).launches[0]), Ints{7});
  EXPECT_EQ(pool.statistics().builds, builds + 1);
}

}  // namespace
}  // namespace cldelta::device
