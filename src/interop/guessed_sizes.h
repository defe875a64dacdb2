#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "case/load.h"
#include "lang/kernel_flow.h"

namespace cldelta::interop {

struct LaunchSizes {
  std::vector<std::uint64_t> global;
  std::vector<std::uint64_t> local;  ///< Empty if the kernel cannot tell.
  auto operator<=>(const LaunchSizes&) const = default;
};

/// The sizes that the kernel's author may have meant, likeliest first. There is at least one. Each
/// keeps what the draft gives, and otherwise has two groups wherever the kernel can tell groups
/// apart.
std::vector<LaunchSizes> likely_sizes(const cases::Draft& draft, const lang::KernelFlow& flow);

/// The sizes with one group in ever more dimensions, from the last. None if they were given.
std::vector<LaunchSizes> narrowed_sizes(const cases::Draft& draft, LaunchSizes sizes);

/// One work-item, or one group where the local size is fixed.
LaunchSizes smallest_sizes(const cases::Draft& draft, LaunchSizes sizes);

/// The sub-group size that an attribute of the kernel asks for.
std::optional<std::uint64_t> required_sub_group_size(const lang::Node& kernel);

}  // namespace cldelta::interop
