#include "reference/state/geometry.h"

#include <fmt/core.h>

#include <algorithm>

#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

GlobalId coordinates(std::uint32_t position, std::uint32_t width, std::uint32_t height) {
  return {position % width, position / width % height, position / width / height};
}

}  // namespace

Geometry::Geometry(const cases::Step& launch, std::span<const std::uint64_t> local_size)
    : dimensions(launch.global.size()) {
  if (work_items(launch) > max_work_items)
    throw Refusal{Status::limit,
                  fmt::format("the reference runs at most {} work-items", max_work_items)};
  std::copy(launch.global.begin(), launch.global.end(), global.begin());
  std::copy(launch.offset.begin(), launch.offset.end(), offset.begin());
  std::copy(local_size.begin(), local_size.end(), local.begin());
  for (unsigned i = 0; i < global.size(); ++i)
    if (global[i] == 0 || local[i] == 0 || global[i] % local[i] != 0)
      throw Refusal{Status::unsupported,
                    fmt::format("the reference does not run non-uniform work-groups (global size "
                                "{}, local size {})",
                                global[i], local[i])};
}

GlobalId Geometry::local_id(std::uint32_t work_item) const {
  return coordinates((work_item - 1) % group_size(), local[0], local[1]);
}

GlobalId Geometry::group_id(std::uint32_t work_item) const {
  return coordinates(group_of(work_item), global[0] / local[0], global[1] / local[1]);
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
