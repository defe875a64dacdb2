#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "case/case.h"
#include "reference/fault.h"

namespace cldelta::reference {

/// How a launch's work-items divide into groups. Work-items are numbered from 1, group by group.
struct Geometry {
  unsigned dimensions = 1;
  GlobalId global{1, 1, 1};
  GlobalId local{1, 1, 1};
  GlobalId offset{};

  Geometry() = default;
  /// Throws a Refusal for groups of unequal size, or too many work-items.
  Geometry(const cases::Step& launch, std::span<const std::uint64_t> local_size);

  std::uint32_t group_size() const { return local[0] * local[1] * local[2]; }
  std::uint32_t group_count() const { return global[0] * global[1] * global[2] / group_size(); }
  std::uint32_t group_of(std::uint32_t work_item) const { return (work_item - 1) / group_size(); }

  GlobalId local_id(std::uint32_t work_item) const;
  GlobalId group_id(std::uint32_t work_item) const;
  GlobalId global_id(std::uint32_t work_item) const;

  /// "work-item 3", "work-item (3, 1)".
  std::string describe(const GlobalId& id) const;
};

}  // namespace cldelta::reference
