#include "family/family.h"

namespace cldelta::family {

/// The tests' driver: a real one with planted faults.
Family simulated() {
  return {
      .id = "simulated", .recognition = {.platform = {"cldelta simulated"}}, .is_simulated = true};
}

}  // namespace cldelta::family
