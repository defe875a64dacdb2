#include "family/family.h"

namespace cldelta::family {

/// Intel's CPU runtime, and NEO for its GPUs.
Family intel() {
  return {.id = "intel",
          .recognition = {.platform = {"intel"}},
          .environment = {.uncached = {{"NEO_CACHE_PERSISTENT", "0"}}},
          .reading = {.compiler_modules = {"libigc"}}};
}

}  // namespace cldelta::family
