#include "family/family.h"

namespace cldelta::family {

/// NVIDIA's driver compiles in two steps: NVVM makes PTX, and the PTX JIT machine code.
Family nvidia() {
  return {
      .id = "nvidia",
      .environment = {.uncached = {{"CUDA_CACHE_DISABLE", "1"}}, .folders = {"CUDA_CACHE_PATH"}},
      .reading = {.compiler_modules = {"nvvm", "ptxjit"}}};
}

}  // namespace cldelta::family
