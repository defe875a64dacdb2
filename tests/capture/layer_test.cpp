#include <dlfcn.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>

#include "support/paths.h"

namespace cldelta::capture {
namespace {

TEST(Layer, StartsAsTheKhronosLoaderStartsItAndOutlastsItsUnloading) {
  const std::string path = tests::binary_path("bin/libcldelta-capture.so");
  void* const layer = dlopen(path.c_str(), RTLD_NOW);
  ASSERT_TRUE(layer) << dlerror();
  using Table = std::array<void*, 128>;
  using Start = std::int32_t (*)(std::uint32_t, const Table*, std::uint32_t*, const Table**,
                                 const std::uint64_t*);
  const auto start = reinterpret_cast<Start>(dlsym(layer, "clInitLayerWithProperties"));
  ASSERT_TRUE(start);

  const Table below{};
  const Table* own = nullptr;
  std::uint32_t entries = 0;
  ASSERT_EQ(start(below.size(), &below, &entries, &own, nullptr), 0);
  EXPECT_EQ(entries, below.size());
  EXPECT_NE(*own, below);

  dlclose(layer);
  EXPECT_TRUE(dlopen(path.c_str(), RTLD_NOW | RTLD_NOLOAD));
}

}  // namespace
}  // namespace cldelta::capture
