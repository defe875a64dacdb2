#include <gtest/gtest.h>

#include "device/describe.h"
#include "device/requests.h"
#include "process/files.h"
#include "process/scratch.h"

namespace cldelta::device {
namespace {

using Ids = std::vector<std::string>;

std::string pocl_library() {
  for (const auto& folder : std::filesystem::directory_iterator("/usr/lib"))
    if (const auto path = folder.path() / "libpocl.so.2"; exists(path)) return canonical(path);
  throw std::runtime_error("PoCL is not installed");
}

/// A machine on which PoCL is the one driver that is registered.
class Selecting : public testing::Test {
 protected:
  Selecting() {
    process::write_file(folder_.path() + "/a.icd", pocl_ + "\r\n");
    process::write_file(folder_.path() + "/b.icd", "libcldelta-absent.so");
    setenv("OCL_ICD_VENDORS", folder_.path().c_str(), 1);
  }
  ~Selecting() override { unsetenv("OCL_ICD_VENDORS"); }

  Ids ids(const Selection& selection) {
    Ids found;
    for (const Device& device : select_devices(pool_, selection)) found.push_back(device.id);
    return found;
  }
  std::string device_file(std::string_view text) const {
    process::write_file(folder_.path() + "/devices.toml", text);
    return folder_.path() + "/devices.toml";
  }

  Pool pool_;
  const process::ScratchFolder folder_;
  const std::string pocl_ = pocl_library();
};

TEST_F(Selecting, EachFormFindsTheDeviceOnce) {
  EXPECT_EQ(ids({}), Ids{"pocl"});
  EXPECT_EQ(ids({{"none"}}), Ids{});
  EXPECT_EQ(ids({{"cpu", "POCL", "pocl:0", "portable", "icd:" + pocl_, "icd:" + pocl_ + "#0",
                  "icd:" + folder_.path() + "/a.icd"}}),
            Ids{"pocl"});
}

TEST_F(Selecting, TheRegisteredCopyOfADriverKeepsItsId) {
  // PoCL finds its modules and headers by their places relative to its library.
  const std::filesystem::path prefix = folder_.path(), libraries = prefix / "lib/machine";
  const std::string copy = libraries / "copy.so";
  create_directories(libraries);
  std::filesystem::create_symlink(pocl_, copy);
  create_symlink(std::filesystem::path(pocl_).replace_filename("pocl"), libraries / "pocl");
  std::filesystem::create_symlink("/usr/share", prefix / "share");
  const std::vector<Device> both = select_devices(pool_, {{"icd:" + copy, "pocl"}});
  ASSERT_EQ(both.size(), 2u);
  const std::string& version = both[0].driver_version;
  EXPECT_EQ(both[0].id, "pocl-" + version.substr(0, version.find_first_not_of("0123456789.")));
  EXPECT_EQ(both[1].id, "pocl");
}

TEST_F(Selecting, ASelectorThatFindsNothingSaysWhy) {
  for (const auto& [selectors, words] : std::vector<std::pair<Ids, std::string>>{
           {{"gpu"}, "no device matches 'gpu'; choose from pocl"},
           {{"pocl:1"}, "no device matches 'pocl:1'"},
           {{"icd:"}, "needs a driver's library"},
           {{"icd:/absent/lib.so"}, "No such file"},
           {{"icd:libm.so.6"}, "it is no OpenCL driver"},
           {{"icd:" + pocl_ + "#3"}, "its last is #0"},
           {{"none", "cpu"}, "the reference alone"}})
    EXPECT_NE(refusal_of({selectors}).find(words), std::string::npos) << refusal_of({selectors});
  std::filesystem::remove(folder_.path() + "/a.icd");
  EXPECT_NE(refusal_of({}).find("install a driver"), std::string::npos);
  EXPECT_TRUE(list_devices(pool_, {}).empty());
}

TEST_F(Selecting, OneDriverUnderTwoSettingsIsTwoDevices) {
  const std::string file = device_file(
      "\xef\xbb\xbf[[device]]\r\nname = 'narrow'\r\nselector = 'pocl'\r\n"
      "environment = { POCL_MAX_WORK_GROUP_SIZE = 8 }\r\n"
      "[[device]]\r\nname = 'defined'\r\nselector = 'cpu'\r\noptions = '-DVALUE=5'\r\n"
      "[[device]]\r\nname = 'broken'\r\nselector = 'cpu'\r\noptions = '-Dkernel=?'");
  const std::vector<Device> devices = list_devices(pool_, {{"cpu"}, file});
  ASSERT_EQ(devices.size(), 4u);
  EXPECT_EQ(devices[1].limits.work_group_size, 8u);
  const Request request{.source = "kernel void k(global int *p) { p[0] = VALUE; }",
                        .launches = {launch_of("k")}};
  EXPECT_EQ(ints_in(pool_.run(devices[2], request).launches[0]), Ints{5});
  EXPECT_FALSE(devices[3].usable);
  EXPECT_EQ(ids({{"narrow"}, file}), Ids{"narrow"});
  EXPECT_NE(refusal_of({{}, file}).find("broken: the build failed"), std::string::npos);
}

TEST_F(Selecting, ABadDeviceFileIsRefusedWithItsLine) {
  const std::string entry = "[[device]]\nname = 'a'\nselector = 'cpu'\n";
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "names no device"},
           {"[device]\nname = 'a'", ":1: write each device like this"},
           {"[[device]]\nname = a", "devices.toml:2: "},
           {"[[device]]\nname = 'a'", ":1: this device needs a selector"},
           {"[[device]]\nname = '../a'\nselector = 'cpu'", ":1: this device needs a name"},
           {entry + "env = {}", ":4: unknown key 'env'"},
           {entry + "environment = 'A=1'", ":4: environment must be a table"},
           {entry + "command = 'podman run'", ":4: command must be a list of words"},
           {entry + "command = []", ":4: command must be a list of words"},
           {entry + "tools = ['clang', '{source}']", ":4: tools must be a list of commands"},
           {entry + "tools = [['clang', '{src}']]", ":4: {src} is not known"},
           {entry + "tools = [['clang', 'k.cl']]", ":4: no tool is given the kernel"},
           {entry + "tools = [['a', '{source}']]\nproducer = 'b'", "both tools and a producer"},
           {entry + "builds_only = 'yes'", ":4: builds_only must be true or false"},
           {entry + entry, ":4: two devices are named 'a'"}}) {
    const std::string refusal = refusal_of({{}, device_file(text)});
    EXPECT_NE(refusal.find(words), std::string::npos) << refusal;
  }
}

TEST(Describing, AnOldEmbeddedGpu) {
  const Device device = describe_device({.platform = "ARM Platform",
                                         .name = "Mali-T860",
                                         .version = "OpenCL 1.2 v1.r14p0",
                                         .language_version = "OpenCL C 1.1 ",
                                         .profile = "EMBEDDED_PROFILE",
                                         .extensions = "cl_khr_fp16  cl_arm_printf ",
                                         .type = 4,
                                         .address_bits = 32});
  EXPECT_EQ(device.family, "arm");
  EXPECT_EQ(device.type, Type::gpu);
  EXPECT_EQ(
      device.target,
      (lang::Target{
          120, 110, 32, true, false, false, false, false, true, {"cl_arm_printf", "cl_khr_fp16"}}));
  EXPECT_EQ(device.limits.language_versions, (std::vector<std::uint32_t>{100, 110}));
}

}  // namespace
}  // namespace cldelta::device
