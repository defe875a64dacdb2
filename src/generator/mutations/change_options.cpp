#include <algorithm>

#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Adds a build option. Only kernels with the same options share a build, so there are few.
bool change_options(Draft& draft) {
  if (!draft.palette.permits("options") || !sets_only_version(draft.options) ||
      lang::body_of(draft.kernel).children.empty())
    return false;
  constexpr const char* options[] = {"-cl-opt-disable",
                                     "-cl-fast-relaxed-math",
                                     "-cl-mad-enable",
                                     "-cl-denorms-are-zero",
                                     "-cl-no-signed-zeros",
                                     "-cl-finite-math-only",
                                     "-cl-fp32-correctly-rounded-divide-sqrt",
                                     "-g"};
  const unsigned has_floats =
      live_nodes(draft, [](const Node& node) { return node.type.is_floating(); }).empty() ? 0 : 1;
  // Floats that were not grown for relaxed math would decide paths; see relax_math.
  const unsigned all_finite = std::all_of(draft.parameters().begin(), draft.parameters().end(),
                                          [&](const NodePtr& parameter) {
                                            const Facts* facts =
                                                draft.knowledge.find(parameter->id);
                                            return !facts || facts->bound.grade <= Grade::finite;
                                          })
                                  ? has_floats
                                  : 0;
  draft.add_option(options[draft.random.weighted(
      {12, 1 - has_floats, has_floats, has_floats, has_floats, all_finite,
       draft.dialect.target.correctly_rounded_divide_sqrt ? 2 * has_floats : 0,
       draft.dialect.target.opencl_version >= 200 ? draft.palette.weight("debug-info", 6) : 0})]);
  return true;
}

}  // namespace cldelta::generator::mutations
