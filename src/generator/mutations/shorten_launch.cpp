#include "generator/grow/kernel_io.h"
#include "lang/build_options.h"

namespace cldelta::generator::mutations {

/// Takes some work-items off the end of the launch, so that its last groups are smaller.
bool shorten_launch(Draft& draft) {
  // The dialect is the later one from the first step on, before the option is set.
  const lang::BuildOptions options = lang::parse_build_options(draft.options);
  if (!draft.palette.permits("uneven-groups") || options.language_version < 200 ||
      options.uniform_work_group_size || depends_on_groups(features_of(draft.original)))
    return false;
  const std::uint64_t size = group_size(draft);
  launch::Launch& launch = draft.launch;
  for (std::size_t dimension = 0; dimension < launch.global.size(); ++dimension) {
    const std::uint64_t extent = launch.local[dimension];
    if (extent > 1 && launch.global[dimension] >= 2 * extent)
      launch.global[dimension] -= 1 + draft.random.below(extent - 1);
  }
  return smallest_group(draft) < size;
}

}  // namespace cldelta::generator::mutations
