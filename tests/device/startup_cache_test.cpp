#include <gtest/gtest.h>

#include <filesystem>

#include "device/connection.h"
#include "device/requests.h"
#include "support/paths.h"

namespace cldelta::device {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

class StartupCache : public testing::Test {
 protected:
  StartupCache() {
    Pool pool;
    driver_ = only_device(pool, "rusticl").driver;
  }

  launch::DriverReport open(Connection& worker, std::vector<launch::CachedFile> files = {}) const {
    return worker.ask(launch::Open{driver_.library, driver_.environment,
                                   PoolSettings().memory_limit, std::move(files)});
  }

  /// How many entries of Mesa's cache a worker holds after it has run kernels. Mesa writes them in
  /// the background, in order, so each kernel gives time to those before it.
  std::size_t entries_after_kernels(std::vector<launch::CachedFile> files = {}) const {
    Connection worker(driver_, nullptr);
    EXPECT_TRUE(open(worker, std::move(files)).outcome.ok());
    std::size_t entries = 0;
    for (int number = 0; number < kernels_to_run && entries == 0; ++number) {
      const std::string source =
          "kernel void k(global int *p) { p[0] = " + std::to_string(number) + "; }";
      EXPECT_TRUE(worker.ask(launch::Build{0, source, "", 60'000}, 60s).ok());
      const launch::Outcome ran = worker.ask(launch::Run{launch_of("k"), false, 60'000}, 60s);
      EXPECT_EQ(ints_in(ran), Ints{number});
      EXPECT_EQ(ran.diagnostics.find("cache"), std::string::npos) << ran.diagnostics;
      std::error_code ignored;
      for (const fs::path& path :
           fs::recursive_directory_iterator(worker.greeting().scratch, ignored))
        entries += path.parent_path().parent_path().filename() == "mesa_shader_cache";
    }
    return entries;
  }

  Driver driver_;
  int kernels_to_run = 10;
};

TEST_F(StartupCache, KeepsNoKernel) {
  EXPECT_EQ(entries_after_kernels(), 0u);
  EXPECT_EQ(entries_after_kernels({{"5c/6b1c12", "damaged"}}), 0u);
}

TEST_F(StartupCache, YieldsToTheUsersOwnSetting) {
  driver_.environment = {"MESA_SHADER_CACHE_DISABLE=false", "MESA_DISK_CACHE_MULTI_FILE=true"};
  kernels_to_run = 500;
  EXPECT_GT(entries_after_kernels(), 0u);
}

// Mesa 22 caches nothing as it loads, so that is simulated: see slow_starter.cpp.
TEST_F(StartupCache, IsFilledOnceForAllWorkers) {
  Pool pool;
  driver_.environment = {"LD_PRELOAD=" + tests::binary_path("lib/libslow_starter.so").string()};
  for (const char* deed : {"prepared", "found", "found"}) {
    const std::string said = pool.inspect(driver_).outcome.diagnostics;
    EXPECT_NE(said.find(deed), std::string::npos) << deed << " is not in: " << said;
  }
}

}  // namespace
}  // namespace cldelta::device
