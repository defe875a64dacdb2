#include <fmt/core.h>

#include "cli/program.h"

namespace cldelta::tests {
namespace {

#ifdef __SANITIZE_ADDRESS__
constexpr bool can_limit_memory = false;  // The sanitizer reserves terabytes.
#else
constexpr bool can_limit_memory = true;
#endif

/// A valid kernel on a sound driver, on a machine that is short of something.
class MachineLimits : public ProgramTest {
 protected:
  void SetUp() override {
    write("k.cl",
          "/* cldelta\nglobal = 4\nargs.out = { count = 4 }\n*/\n"
          "kernel void k(global int *out) { out[get_global_id(0)] = 7; }\n");
  }

  /// `shell` is the start of a command that takes a script.
  process::Completed check_after(const std::string& preparation, const std::string& device,
                                 std::vector<std::string> shell = {}) const {
    process::Command checking = command({"check", "k.cl", "--device", device});
    shell.insert(shell.end(), {"sh", "-c", preparation + " && exec \"$@\"", "sh"});
    checking.arguments.insert(checking.arguments.begin(), shell.begin(), shell.end());
    return process::run(checking, {.timeout = std::chrono::minutes(10)});
  }

  /// It passes, or ends with neither driver nor kernel blamed and the cause named.
  static void expect_pass_or(std::string_view cause, const process::Completed& done) {
    const std::string said = done.output + done.errors;
    if (done.succeeded()) return;
    EXPECT_TRUE(done.code == 2 || done.code == 4) << done.code << said;
    EXPECT_NE(said.find(cause), said.npos) << said;
    EXPECT_EQ(said.find("install a driver"), said.npos) << said;
  }
};

TEST_F(MachineLimits, AFullTemporaryFolderIsNamed) {
  if (!process::run({{"unshare", "-rm", "mount", "-t", "tmpfs", "none", path("")}}).succeeded())
    GTEST_SKIP() << "this user may not mount a small file system";
  std::filesystem::create_directory(path("small"));
  environment = {"TMPDIR=" + path("small").string()};
  for (const int free_kib : {0, 4, 8, 16, 24}) {
    const process::Completed done =
        check_after(fmt::format("mount -t tmpfs -o size=256k none small && "
                                "head -c {}K /dev/zero >small/filler",
                                256 - free_kib),
                    "pocl", {"unshare", "-rm"});
    EXPECT_TRUE(free_kib > 4 || !done.succeeded());
    expect_pass_or("TMPDIR", done);
  }
}

TEST_F(MachineLimits, AnyLimitOfTheStackWillDo) {
  for (const char* kib : {"512", "1000000", "8000000", "unlimited"}) {
    if (!process::run({{"sh", "-c", fmt::format("ulimit -Ss {}", kib)}}).succeeded()) continue;
    // Such a limit moves the mappings to where the sanitizer does not expect them.
    if (!can_limit_memory && kib != std::string_view("512")) continue;
    for (const char* device : {"pocl", "rusticl"}) {
      const process::Completed done = check_after(fmt::format("ulimit -Ss {}", kib), device);
      EXPECT_TRUE(done.succeeded()) << kib << done.output << done.errors;
    }
  }
}

TEST_F(MachineLimits, ALimitOfMemoryIsMetOrNamed) {
  if (!can_limit_memory) GTEST_SKIP() << "the sanitizer cannot run under such a limit";
  EXPECT_TRUE(check_after("ulimit -v 600000", "none").succeeded());
  for (const char* limit : {"-v 400000", "-v 600000", "-v 900000", "-d 60000", "-d 150000"})
    for (const char* device : {"pocl", "rusticl"})
      expect_pass_or("ulimit", check_after(fmt::format("ulimit {}", limit), device));
}

TEST_F(MachineLimits, ALimitOfFileSizeIsNamed) {
  const process::Completed done = check_after("ulimit -f 2", "pocl");
  EXPECT_FALSE(done.succeeded());
  expect_pass_or("ulimit -f", done);
}

TEST_F(MachineLimits, TheFirstLandlockIsReportedMissingAndBreaksNoDriver) {
  write("devices.toml",
        fmt::format("[[device]]\nname = 'old'\nselector = 'pocl'\n"
                    "environment = {{ LD_PRELOAD = '{}', LANDLOCK_VERSION = '1' }}\n",
                    binary_path("lib/libailment.so").string()));
  EXPECT_EQ(json({"check", "k.cl", "--device-file", "devices.toml"})["cases"][0]["verdict"], "ok");
  const process::Completed listed = cldelta({"devices", "--device-file", "devices.toml"});
  EXPECT_NE((listed.output + listed.errors).find("landlock"), std::string::npos);
}

}  // namespace
}  // namespace cldelta::tests
