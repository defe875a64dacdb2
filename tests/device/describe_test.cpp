#include "device/describe.h"

#include <gtest/gtest.h>

namespace cldelta::device {
namespace {

bool takes_unequal_groups(const char* version, const char* language) {
  return describe_device({.version = version, .language_version = language})
      .limits.non_uniform_work_groups;
}

TEST(Describe, OpenCL2HasNonUniformGroupsWithoutSayingSo) {
  EXPECT_TRUE(takes_unequal_groups("OpenCL 2.0 AMD-APP", "OpenCL C 2.0"));
  EXPECT_TRUE(takes_unequal_groups("OpenCL 2.1 NEO", "OpenCL C 2.0"));
  EXPECT_FALSE(takes_unequal_groups("OpenCL 1.2", "OpenCL C 1.2"));
  EXPECT_FALSE(takes_unequal_groups("OpenCL 3.0", "OpenCL C 2.0"));
}

TEST(Describe, OpenCL2HasTheFeaturesThatOpenCL3Names) {
  launch::DeviceReport report{.version = "OpenCL 2.0 AMD-APP", .language_version = "OpenCL C 2.0"};
  EXPECT_TRUE(describe_device(report).target.has("__opencl_c_generic_address_space"));
  EXPECT_FALSE(describe_device(report).target.has("__opencl_c_read_write_images"));
  report.limits.image_width = 4096;
  EXPECT_TRUE(describe_device(report).target.has("__opencl_c_read_write_images"));
  report.version = "OpenCL 3.0";
  EXPECT_FALSE(describe_device(report).target.has("__opencl_c_generic_address_space"));
}

}  // namespace
}  // namespace cldelta::device
