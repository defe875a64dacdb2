#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "case/case.h"
#include "reference/fault.h"

namespace cldelta::reference {

/// How a launch's work-items divide into groups. Work-items are numbered from 1, group by group.
/// Each group has as many numbers as the largest; a smaller one at an edge leaves its last unused.
struct Geometry {
  unsigned dimensions = 1;
  GlobalId global{1, 1, 1};
  GlobalId local{1, 1, 1};
  GlobalId offset{};
  launch::SubGroups sub_groups;  ///< Of size 0 if the kernel uses none.

  Geometry() = default;
  /// Throws a Refusal for too many work-items, or groups of unequal size that are not allowed.
  Geometry(const cases::Step& launch, std::span<const std::uint64_t> local_size,
           bool allows_unequal_groups);

  std::uint32_t group_size() const { return local[0] * local[1] * local[2]; }
  std::uint64_t groups_along(unsigned dimension) const {
    return (global[dimension] + local[dimension] - 1) / local[dimension];
  }
  std::uint32_t group_count() const { return groups_along(0) * groups_along(1) * groups_along(2); }
  /// The local size of one group.
  GlobalId extent_of(const GlobalId& group) const;
  /// The sizes of the sub-groups of a group with this local size, in order.
  std::vector<std::uint32_t> sub_group_sizes(const GlobalId& extent) const;
  std::uint32_t group_of(std::uint32_t work_item) const { return (work_item - 1) / group_size(); }

  GlobalId local_id(std::uint32_t work_item) const;
  GlobalId group_id(std::uint32_t work_item) const;
  GlobalId global_id(std::uint32_t work_item) const;

  /// "work-item 3", "work-item (3, 1)".
  std::string describe(const GlobalId& id) const;
};

/// The ids at a position in the linear order of a box of this extent.
inline GlobalId coordinates(std::uint32_t position, const GlobalId& extent) {
  const auto width = static_cast<std::uint32_t>(extent[0]);
  const auto height = static_cast<std::uint32_t>(extent[1]);
  return {position % width, position / width % height, position / width / height};
}

}  // namespace cldelta::reference
