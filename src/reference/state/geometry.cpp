#include "reference/state/geometry.h"

#include <fmt/core.h>

#include <algorithm>

#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {

Geometry::Geometry(const cases::Step& launch, std::span<const std::uint64_t> local_size,
                   bool allows_unequal_groups)
    : dimensions(launch.global.size()) {
  if (work_items(launch) > max_work_items)
    throw Refusal{Status::limit,
                  fmt::format("the reference runs at most {} work-items", max_work_items)};
  std::copy(launch.global.begin(), launch.global.end(), global.begin());
  std::copy(launch.offset.begin(), launch.offset.end(), offset.begin());
  std::copy(local_size.begin(), local_size.end(), local.begin());
  for (unsigned i = 0; i < global.size(); ++i)
    if (global[i] == 0 || local[i] == 0 || (global[i] % local[i] != 0 && !allows_unequal_groups))
      throw Refusal{Status::unsupported,
                    fmt::format("non-uniform work-groups (global size {}, local size {}) need "
                                "OpenCL C 2.0 or later, without -cl-uniform-work-group-size",
                                global[i], local[i])};
  std::vector<std::uint64_t> rounded_up;
  for (unsigned i = 0; i < global.size(); ++i)
    rounded_up.push_back(std::max(local[i], groups_along(i) * local[i]));
  if (cldelta::launch::work_items(rounded_up) > 2 * max_work_items)
    throw Refusal{Status::limit, "the work-groups are too large for the reference"};
}

GlobalId Geometry::extent_of(const GlobalId& group) const {
  GlobalId extent = local;
  for (unsigned i = 0; i < extent.size(); ++i)
    extent[i] = std::min(local[i], global[i] - group[i] * local[i]);
  return extent;
}

std::vector<std::uint32_t> Geometry::sub_group_sizes(const GlobalId& extent) const {
  const std::uint64_t total = extent[0] * extent[1] * extent[2];
  const std::uint64_t row = sub_groups.by_rows ? extent[0] : total;
  std::vector<std::uint32_t> sizes;
  for (std::uint64_t first = 0; first < total && sub_groups.size != 0; first += sizes.back())
    sizes.push_back(std::min<std::uint64_t>(sub_groups.size, row - first % row));
  return sizes;
}

GlobalId Geometry::local_id(std::uint32_t work_item) const {
  return coordinates((work_item - 1) % group_size(), extent_of(group_id(work_item)));
}

GlobalId Geometry::group_id(std::uint32_t work_item) const {
  return coordinates(group_of(work_item), {groups_along(0), groups_along(1), 1});
}

GlobalId Geometry::global_id(std::uint32_t work_item) const {
  GlobalId id = local_id(work_item);
  const GlobalId group = group_id(work_item);
  for (unsigned i = 0; i < id.size(); ++i) id[i] += group[i] * local[i] + offset[i];
  return id;
}

std::string Geometry::describe(const GlobalId& id) const {
  if (dimensions == 1) return fmt::format("work-item {}", id[0]);
  if (dimensions == 2) return fmt::format("work-item ({}, {})", id[0], id[1]);
  return fmt::format("work-item ({}, {}, {})", id[0], id[1], id[2]);
}

}  // namespace cldelta::reference
