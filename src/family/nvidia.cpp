#include "family/family.h"

namespace cldelta::family {

/// NVIDIA's driver compiles in two steps: NVVM makes PTX, and the PTX JIT machine code.
Family nvidia() {
  return {
      .id = "nvidia",
      .environment = {.uncached = {{"CUDA_CACHE_DISABLE", "1"}}, .folders = {"CUDA_CACHE_PATH"}},
      .reading = {.compiler_modules = {"nvvm", "ptxjit"}},
      // The levels are those of the second step. -cl-opt-disable, which any driver gets, turns off
      // both.
      .bisection = {.switches = {{"-cl-nv-opt-level=2", Stage::code_generation},
                                 {"-cl-nv-opt-level=1", Stage::code_generation},
                                 {"-cl-nv-opt-level=0", Stage::code_generation}},
                    .marks = {{Stage::library, {"Unresolved extern function"}},
                              {Stage::code_generation, {"ptxas", "ptxjit"}}}}};
}

}  // namespace cldelta::family
