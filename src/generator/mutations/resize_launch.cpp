#include "case/arguments.h"
#include "generator/grow/kernel_io.h"

namespace cldelta::generator::mutations {
namespace {

void draw_launch(Draft& draft) {
  // Every device that is not embedded takes groups of these sizes.
  const std::uint64_t group = draft.random.pick(
      {1U, 2U, 3U, 4U, 4U, 5U, 6U, 7U, 8U, 8U, 8U, 12U, 16U, 16U, 16U, 17U, 24U, 32U, 33U, 64U});
  const std::uint64_t fewest = (12 + group - 1) / group;
  draft.launch.global = {group * (fewest + draft.random.below(group > 24 ? 2U : 3U))};
  draft.launch.local = draft.random.chance(85) ? std::vector{group} : std::vector<std::uint64_t>{};
  draft.launch.offset.clear();
}

}  // namespace

/// Gives an empty kernel any launch. Another gets fewer groups, or groups of another size.
bool resize_launch(Draft& draft) {
  launch::Launch& launch = draft.launch;
  if (lang::find_attribute(draft.kernel, "reqd_work_group_size")) return false;
  if (lang::body_of(draft.kernel).children.empty()) {
    draw_launch(draft);
  } else if (depends_on_groups(features_of(draft.original))) {
    const std::uint64_t groups = launch.local.empty() ? 1 : launch.global[0] / launch.local[0];
    if (groups > 1 && launch.global.size() == 1)
      launch.global[0] = launch.local[0] * (1 + draft.random.below(groups - 1));
  } else if (launch.global.size() == 1) {
    if (launch.global[0] > 32) launch.global[0] = draft.random.between(17, 32);
    std::uint64_t group = 1 + draft.random.below(launch.global[0]);
    while (launch.global[0] % group != 0) --group;
    launch.local = {group};
  }
  return launch != cases::standalone_launch(draft.original);
}

}  // namespace cldelta::generator::mutations
