#include "family/family.h"

#include <gtest/gtest.h>

namespace cldelta::family {
namespace {

// The ids are stored in findings and in a corpus's status, so they must never change.
TEST(Family, IsKnownByItsPlatformsRealName) {
  const std::pair<std::string_view, std::string_view> platforms[] = {
      {"Portable Computing Language", "pocl"},
      {"rusticl", "rusticl"},
      {"Clover", "clover"},
      {"Oclgrind", "oclgrind"},
      {"Intel(R) OpenCL Graphics", "intel"},
      {"NVIDIA CUDA", "nvidia"},
      {"AMD Accelerated Parallel Processing", "amd"},
      {"cldelta simulated Portable Computing Language", "simulated"}};
  for (const auto& [platform, id] : platforms) {
    EXPECT_EQ(id_of_platform(platform), id);
    EXPECT_EQ(with_id(id).id, id) << "it has no row";
  }
  EXPECT_EQ(all().size(), std::size(platforms));
}

TEST(Family, WithoutARowIsNamedAfterItsPlatformAndIsOrdinary) {
  EXPECT_EQ(id_of_platform("ARM Platform"), "arm");
  EXPECT_EQ(id_of_platform("(unnamed)"), "device");
  EXPECT_FALSE(with_id("arm").is_simulated);
  EXPECT_LT(with_id("arm").time_per_step, with_id("oclgrind").time_per_step);
}

TEST(Family, KnowsEachCompilersLibraryFromItsRuntimes) {
  for (const char* library :
       {"libnvidia-ptxjitcompiler.so.1", "libnvidia-nvvm.so.4", "libigc.so.1", "libamd_comgr.so.2"})
    EXPECT_TRUE(any_reads(&Reading::compiler_modules, library)) << library;
  for (const char* library : {"libnvidia-opencl.so.1", "libigdrcl.so", "libamdocl64.so"})
    EXPECT_FALSE(any_reads(&Reading::compiler_modules, library)) << library;
}

TEST(Phrases, MindLetterCaseOnlyWhenAsked) {
  const Phrases phrases = {"fatal error", "panicked at"};
  EXPECT_TRUE(phrases.found_in("thread 'main' panicked at"));
  EXPECT_FALSE(phrases.found_in("FATAL ERROR"));
  EXPECT_TRUE(phrases.found_in_any_case("FATAL ERROR"));
  EXPECT_FALSE(Phrases().found_in("anything"));
}

}  // namespace
}  // namespace cldelta::family
