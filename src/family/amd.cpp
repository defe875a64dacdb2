#include "family/family.h"

namespace cldelta::family {

/// ROCm, whose compiler is the code object manager.
Family amd() {
  return {.id = "amd",
          .environment = {.uncached = {{"AMD_COMGR_CACHE", "0"}}},
          .reading = {.compiler_modules = {"comgr"}}};
}

}  // namespace cldelta::family
