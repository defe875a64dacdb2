#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "finding/finding.h"

namespace cldelta::finding {

/// How much a bug matters, from the least to the most. Users know it as a finding's class.
enum class Rank : std::uint8_t {
  by_the_letter,  ///< The specification forbids the result, and the conformance suite accepts it.
  library_value,
  refusal,
  crash,
  wrong_code,
};

/// The gravest first.
std::span<const Rank> all_ranks();
/// "wrong-code"
std::string_view name_of(Rank rank);
std::optional<Rank> parse_rank(std::string_view name);

/// None unless the finding blames a device.
std::optional<Rank> rank_of(const Finding& finding);

}  // namespace cldelta::finding
