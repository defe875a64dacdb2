#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "launch/launch.h"

namespace cldelta::launch {

/// What a device says of one kernel's sub-groups in a work-group of some size.
struct SubGroupAnswer {
  std::uint64_t max_size = 0;
  std::uint64_t count = 0;
};

/// How many sub-groups a work-group of that size has.
std::uint64_t sub_group_count(SubGroups layout, const std::vector<std::uint64_t>& local);

using AskSubGroups = std::function<SubGroupAnswer(const std::vector<std::uint64_t>& local)>;

/// The layout that `answer` implies for that local size; none if it fits neither. Where it fits two
/// that differ, `ask` is called for a local size that tells them apart.
std::optional<SubGroups> layout_of(SubGroupAnswer answer, const std::vector<std::uint64_t>& local,
                                   const AskSubGroups& ask);

}  // namespace cldelta::launch
