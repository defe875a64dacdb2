#include "generator/draft.h"

namespace cldelta::generator::mutations {

/// Builds the program as OpenCL C 2.0 or 3.0, whose features code can then be grown with.
bool raise_version(Draft& draft) {
  if (!draft.options.empty()) return false;
  draft.options = later_version_option(draft.pool.target);
  return !draft.options.empty();
}

}  // namespace cldelta::generator::mutations
