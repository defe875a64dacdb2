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

TEST(InstructionSet, IsTheLastThatTheCpuHasWhole) {
  const std::string nehalem = "fpu sse2 pni ssse3 cx16 sse4_1 sse4_2 popcnt";
  const std::string haswell = nehalem + " avx fma movbe f16c abm bmi1 avx2 bmi2";
  EXPECT_EQ(instruction_set_of("fp asimd aes"), InstructionSet::none);
  EXPECT_EQ(instruction_set_of(nehalem), InstructionSet::sse4_2);
  EXPECT_EQ(instruction_set_of(haswell), InstructionSet::avx2);
  // A virtual machine may hide a part of a set, and Xeon Phi has only a part of AVX-512.
  EXPECT_EQ(instruction_set_of(nehalem + " avx avx2"), InstructionSet::avx);
  EXPECT_EQ(instruction_set_of(nehalem + " avx2 avx512f"), InstructionSet::sse4_2);
  EXPECT_EQ(instruction_set_of(haswell + " adx avx512f avx512cd"), InstructionSet::avx2);
  EXPECT_EQ(
      name_of(instruction_set_of(haswell + " adx avx512f avx512cd avx512bw avx512dq avx512vl")),
      "AVX-512");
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
