#include "family/family.h"

namespace cldelta::family {

/// Intel's CPU runtime, and NEO for its GPUs.
Family intel() {
  constexpr const char* target = "CL_CONFIG_CPU_TARGET_ARCH";
  constexpr const char* width = "CL_CONFIG_CPU_VECTORIZER_MODE";
  return {
      .id = "intel",
      .recognition = {.platform = {"intel"}},
      .environment = {.uncached = {{"NEO_CACHE_PERSISTENT", "0"}}},
      .reading = {.compiler_modules = {"libigc"}},
      .modes = {{"sse4.2", {{target, "corei7"}}, InstructionSet::sse4_2},
                {"avx", {{target, "corei7-avx"}}, InstructionSet::avx},
                {"avx2", {{target, "core-avx2"}}, InstructionSet::avx2},
                {"avx512", {{target, "skx"}}, InstructionSet::avx512},
                {"width1", {{width, "1"}}},
                {"width4", {{width, "4"}}},
                {"width8", {{width, "8"}}},
                {"width16", {{width, "16"}}}},
      .bisection = {.llvm_variable = "CL_CONFIG_LLVM_OPTIONS",
                    .switches = {{"CL_CONFIG_USE_VECTORIZER=False", Stage::work_group},
                                 {"CL_CONFIG_CPU_TARGET_ARCH=corei7", Stage::code_generation}},
                    .marks = {{Stage::work_group,
                               {"vplan", "barrier", "sycl-kernel-wg-", "sycl-kernel-sg-emu",
                                "sycl-kernel-vec"}},
                              {Stage::library, {"unimplemented function", "undefined function"}}}}};
}

}  // namespace cldelta::family
