#include "device/modes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "device/requests.h"
#include "family/family.h"

namespace cldelta::device {
namespace {

using family::InstructionSet;
using IdSet = std::set<std::string>;

IdSet ids_of(const std::vector<Device>& devices) {
  IdSet ids;
  for (const Device& device : devices) ids.insert(device.id);
  return ids;
}

std::string why_not(Pool& pool, const Device& device, std::string_view mode) try {
  in_mode(pool, device, mode);
  return {};
} catch (const std::runtime_error& error) {
  return error.what();
}

TEST(Modes, AreSplitOffOnlyByTheirNames) {
  EXPECT_EQ(split_off_mode("ssh:board/pocl:1+sse4.1").device, "ssh:board/pocl:1");
  EXPECT_EQ(split_off_mode("ssh:board/pocl:1+sse4.1").mode, "sse4.1");
  for (const char* selector : {"pocl", "icd:/opt/3.1+debian/libpocl.so", "+avx", "pocl+"}) {
    EXPECT_EQ(split_off_mode(selector).device, selector);
    EXPECT_EQ(split_off_mode(selector).mode, "");
  }
}

TEST(Modes, NeverNameAnInstructionSetThatTheCpuLacksOrUsesAnyway) {
  Pool pool;
  Device device = only_device(pool, "rusticl");
  if (device.instruction_set < InstructionSet::avx) GTEST_SKIP() << "this CPU has no AVX";
  device.instruction_set = InstructionSet::sse4_1;
  const IdSet ids = ids_of(in_every_mode(pool, device));
  EXPECT_TRUE(ids.contains("rusticl+sse2"));
  EXPECT_FALSE(ids.contains("rusticl+sse4.1"));
  EXPECT_FALSE(ids.contains("rusticl+avx"));
  EXPECT_EQ(why_not(pool, device, "sse4.1"), "");
  EXPECT_NE(why_not(pool, device, "avx").find("not known to have AVX"), std::string::npos);
}

TEST(Modes, ThatChangeNothingAreLeftOut) {
  Pool pool;
  Device device = only_device(pool, "pocl");
  const std::vector<Device> modes = in_every_mode(pool, device);
  EXPECT_TRUE(ids_of(modes).contains("pocl+loops"));
  for (const Device& other : modes)
    if (other.driver.environment.at(0).starts_with("POCL_KERNELLIB_NAME")) {
      EXPECT_NE(other.name, device.name) << other.id;
    }

  device.driver_version = "3.1";
  EXPECT_NE(why_not(pool, device, "cbs").find("version 3.1"), std::string::npos);
  device.driver_version = "7.0";
  EXPECT_NE(why_not(pool, device, "repl").find("version 7.0"), std::string::npos);
  device.driver.environment = {"POCL_WORK_GROUP_METHOD=cbs"};
  EXPECT_NE(why_not(pool, device, "loops").find("its environment has"), std::string::npos);
  EXPECT_NE(why_not(pool, device, "zink").find("other devices"), std::string::npos);
}

TEST(Modes, ReachTheCompiler) {
  Pool pool;
  if (only_device(pool, "pocl").instruction_set < InstructionSet::avx2)
    GTEST_SKIP() << "this CPU has no AVX2";
  const std::vector<Device> devices = select_devices(pool, {{"pocl+sse2", "pocl"}});
  ASSERT_EQ(devices.size(), 2u);
  EXPECT_EQ(devices[0].selector, "pocl+sse2");
  EXPECT_TRUE(differ_only_in_settings(devices[0], devices[1]));
  const Request asks{
      .source = "kernel void k(global int *p) {\n#ifdef __AVX2__\np[0] = 1;\n#endif\n}",
      .launches = {launch_of("k")}};
  EXPECT_EQ(ints_in(pool.run(devices[0], asks).launches[0]), Ints{0});
  EXPECT_EQ(ints_in(pool.run(devices[1], asks).launches[0]), Ints{1});
}

TEST(Modes, AreAllSelectedOnceAndRun) {
  Pool pool;
  const std::vector<Device> devices =
      list_devices(pool, {.selectors = {"rusticl+width16", "rusticl"}, .with_modes = true});
  ASSERT_GT(devices.size(), 1u);
  EXPECT_EQ(devices[0].id, "rusticl+width16");
  EXPECT_EQ(devices[1].id, "rusticl");
  EXPECT_EQ(ids_of(devices).size(), devices.size());
  for (const Device& device : devices) EXPECT_TRUE(device.usable) << device.id << device.problem;
}

}  // namespace
}  // namespace cldelta::device
