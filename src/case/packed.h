#pragma once

#include <optional>
#include <vector>

#include "case/data.h"

// Allowed results as bytes, for `packed = true`; docs/case-format.md has the layout.
namespace cldelta::cases {

launch::Bytes pack(const Shape& shape, const std::vector<Allowed>& cells);

/// Empty unless the bytes are just that many cells.
std::optional<std::vector<Allowed>> unpack(const Shape& shape, const launch::Bytes& bytes,
                                           std::uint64_t cells);

}  // namespace cldelta::cases
