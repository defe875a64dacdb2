#pragma once

#include <cstdint>

// What a case may hold; docs/case-format.md states each. The source's own are in frontend.h.
namespace cldelta::cases {

constexpr std::uint64_t max_file_bytes = 64 << 20;
constexpr std::uint64_t max_element_bytes = 16 << 20;
constexpr std::uint64_t max_data_bytes = std::uint64_t{2} << 30;  ///< Of all arguments together.
constexpr std::uint64_t max_expected_cells = 64 << 20;
constexpr std::uint64_t max_work_items = std::uint64_t{1} << 32;

}  // namespace cldelta::cases
