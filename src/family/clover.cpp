#include "family/mesa.h"

namespace cldelta::family {

/// Mesa's older OpenCL driver.
Family clover() { return mesa_family("clover", {"LP_CL", "1"}); }

}  // namespace cldelta::family
