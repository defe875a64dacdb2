#pragma once

#include <cstdint>

namespace cldelta::reference {

/// Past these the reference stops with the status `limit`.
constexpr std::uint64_t max_object_bytes = std::uint64_t{1} << 30;
constexpr std::uint64_t max_work_items = std::uint64_t{1} << 30;
/// Of those that a kernel reaches. The depth of calls must fit 16 bits.
constexpr std::size_t max_functions = 50'000;
/// Well below the limit of a whole launch, so that an endless loop is given up in seconds.
constexpr std::uint64_t max_work_item_steps = 500'000'000;
/// Registers and private variables of one work-group, shadow state included.
constexpr std::uint64_t max_group_bytes = std::uint64_t{2} << 30;

/// Releases and acquisitions of a launch, each of which is kept to its end.
constexpr std::size_t max_synchronizations = std::size_t{1} << 24;
/// Atomic reads in a row that find one location unchanged: the work-item then waits for another.
constexpr std::uint32_t max_polls = 1'000'000;
/// Past this, printed text is not compared. It is the least buffer of the full profile.
constexpr std::size_t max_printed_bytes = std::size_t{1} << 20;
/// For a kernel that uses sub-groups, when nobody says how large they are.
constexpr std::uint32_t assumed_sub_group_size = 16;

/// Past these, forks are too many to explore, and the run gets a doubt.
constexpr std::size_t max_fork_values = 8;
constexpr std::size_t max_paths_per_unit = 256;
constexpr std::size_t max_fork_cells = std::size_t{1} << 22;

/// The size as 32 bits; throws a Refusal past max_object_bytes.
std::uint32_t checked_object_size(std::uint64_t bytes);

}  // namespace cldelta::reference
