#include "generator/draft.h"

namespace cldelta::generator::mutations {

/// Lets the compiler rearrange float operations. The kernel must be empty, since code is grown
/// otherwise for that: its data is finite, and only whole floats decide anything.
bool relax_math(Draft& draft) {
  if (!lang::body_of(draft.kernel).children.empty() || !sets_only_version(draft.options))
    return false;
  draft.add_option(draft.random.chance(80) ? "-cl-fast-relaxed-math"
                                           : "-cl-unsafe-math-optimizations");
  return true;
}

}  // namespace cldelta::generator::mutations
