#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace cldelta::reducer {

/// What one pass contributed. A candidate counts for each pass that has a move in it.
struct PassStatistics {
  std::string_view pass;
  std::uint64_t tried = 0;
  std::uint64_t kept = 0;
};

struct Statistics {
  std::uint64_t candidates = 0;  ///< Made, whatever became of them.
  std::uint64_t refused = 0;     ///< Invalid or no smaller, so no device got them.
  std::uint64_t cached = 0;      ///< Seen before.
  std::uint64_t steps = 0;       ///< Accepted.
  std::uint64_t builds = 0;
  std::uint64_t kernels_compiled = 0;
  std::vector<PassStatistics> passes;
};

/// Where a reduction stands.
struct Progress {
  std::size_t tokens = 0;  ///< Of the best case so far.
  std::string_view pass;   ///< That leads the candidates being tried.
  std::uint64_t builds = 0;
};

}  // namespace cldelta::reducer
