#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "simulated/plan.h"

namespace cldelta::simulated {

/// Crashes, hangs or eats memory. Returns only for a refusal, which is the caller's to make.
void suffer(const Effect& effect);

struct Cell {
  std::uint32_t argument;
  std::uint64_t offset;
};

/// The first seed's trigger, found in a kernel's log of atomics: cells at 131,072 bytes or more
/// into a buffer, where the next work-item's atomic was at the next address.
std::vector<Cell> far_consecutive_atomics(std::span<const std::uint64_t> log);

}  // namespace cldelta::simulated
