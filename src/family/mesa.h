#pragma once

#include "family/family.h"

namespace cldelta::family {

/// What Rusticl and Clover share: Mesa's devices, its shader cache and its compiler.
inline Family mesa_family(std::string_view id, Setting enabling) {
  return {
      .id = id,
      .recognition = {.software_devices = {"llvmpipe"}},
      .environment = {.enabling = {enabling}, .uncached = {{"MESA_SHADER_CACHE_DISABLE", "true"}}},
      .reading = {.compiler_failures = {"SPIR-V parsing FAILED", "NIR validation"}}};
}

}  // namespace cldelta::family
