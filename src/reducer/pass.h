#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "reducer/editing/move.h"
#include "reducer/editing/subject.h"
#include "reducer/search/beliefs.h"

namespace cldelta::reducer {

/// What a reduction edits: the tree, or where that cannot hold the failure, the text.
enum class Medium : std::uint8_t { tree = 1, text = 2, both = 3 };

/// While a case is large, the moves of a later tier are not worth listing.
enum class Tier : std::uint8_t { coarse, middle, fine };

/// One row of the table in pass.cpp. The function is in passes/NAME.cpp.
struct Pass {
  std::string_view name;
  Moves (*find_moves)(const Subject&) = nullptr;
  Medium medium{};
  Tier tier{};
  Loss loss{};
  std::string_view summary;
};

std::span<const Pass> all_passes();

}  // namespace cldelta::reducer
