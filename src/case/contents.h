#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "case/data.h"
#include "case/header.h"

// The settings that give a buffer's contents: a list, or a table with one of `content_keys`.
namespace cldelta::cases {

/// Those keys, with the others that the table may have.
std::vector<std::string_view> content_keys(std::vector<std::string_view> others);

/// The size in bytes that the contents themselves give, if they do.
std::optional<std::uint64_t> implied_size(const Header& header, const Setting& setting,
                                          const Shape& shape);

/// The contents as that many bytes; `blank` for each where the table gives none.
launch::Bytes initial_contents(const Header& header, const Setting& setting, const Shape& shape,
                               std::uint64_t size, std::uint8_t blank = 0);

/// The contents as the expected cells of a buffer of that size.
std::vector<Allowed> expected_contents(const Header& header, const Setting& setting,
                                       const Shape& shape, std::uint64_t size);

/// A cell of `range = [start, step]`, both given in the cell's own type, or as doubles for a float.
std::uint64_t range_cell(lang::Scalar scalar, std::uint64_t start, std::uint64_t step,
                         std::uint64_t cell);

}  // namespace cldelta::cases
