#pragma once

#include "family/family.h"

namespace cldelta::family {

/// Mesa's disk cache, which worker/startup_cache.h keeps for the driver's start alone.
namespace mesa_cache {
constexpr const char* off_switch = "MESA_SHADER_CACHE_DISABLE";
constexpr const char* place = "MESA_SHADER_CACHE_DIR";
constexpr const char* folder = "mesa_shader_cache";  ///< In that place.
/// Releases differ in which of three layouts is their default.
constexpr Setting file_for_each_entry[] = {{"MESA_DISK_CACHE_MULTI_FILE", "true"},
                                           {"MESA_DISK_CACHE_SINGLE_FILE", "false"},
                                           {"MESA_DISK_CACHE_DATABASE", "false"}};
}  // namespace mesa_cache

inline Bisection mesa_bisection() {
  using enum Stage;
  return {
      .has_shared_llvm = true,
      .has_nir = true,
      .switches = {{"LP_NATIVE_VECTOR_WIDTH=128", work_group},
                   {"GALLIVM_PERF=nopt", optimizer},
                   {"GALLIUM_OVERRIDE_CPU_CAPS=sse2", code_generation}},
      .marks = {{front_end,
                 {"SPIR-V parsing FAILED", "spirv_to_nir", "vtn_", "to NIR failed", "At word No."}},
                {code_generation,
                 {"gallivm", "lp_bld", "nouveau/compiler", "/asahi/", "ACO ERROR"}},
                {optimizer, {"NIR validation", "nir_"}}},
      .stage_at_launch = code_generation};
}

/// What Rusticl and Clover share: Mesa's devices and its compiler.
inline Family mesa_family(std::string_view id, Setting enabling) {
  constexpr const char* target = "GALLIUM_OVERRIDE_CPU_CAPS";
  constexpr const char* width = "LP_NATIVE_VECTOR_WIDTH";
  return {.id = id,
          .recognition = {.software_devices = {"llvmpipe"}},
          .environment = {.enabling = {enabling}},
          .reading = {.compiler_failures = {"SPIR-V parsing FAILED", "NIR validation"}},
          // A width needs no instruction set: LLVM splits vectors that are too wide for the CPU.
          .modes = {{"sse2", {{target, "sse2"}}, InstructionSet::sse2},
                    {"sse4.1", {{target, "sse4.1"}}, InstructionSet::sse4_1},
                    {"avx", {{target, "avx"}}, InstructionSet::avx},
                    {.name = "width4", .environment = {{width, "128"}}, .changes_name = true},
                    {.name = "width16", .environment = {{width, "512"}}, .changes_name = true}},
          .bisection = mesa_bisection(),
          .component = "mesa"};
}

}  // namespace cldelta::family
