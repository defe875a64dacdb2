#pragma once

#include <cstdint>

// What a case may hold; docs/case-format.md states each. The source's own are in frontend.h.
namespace cldelta::cases {

constexpr std::uint64_t max_file_bytes = 64 << 20;
constexpr std::uint64_t max_element_bytes = 16 << 20;
constexpr std::uint64_t max_data_bytes = std::uint64_t{2} << 30;  ///< Of all arguments together.
constexpr std::uint64_t max_expected_cells = 64 << 20;
constexpr std::uint64_t max_work_items = std::uint64_t{1} << 32;

/// The versions of the case format. A file is written in the first that can hold it.
constexpr unsigned version_of_packed_results = 2;
/// Adds typed atomic buffers, images of every kind and format, printed text, sub-groups, sequences,
/// and what capture recorded.
constexpr unsigned version_of_every_image = 3;
constexpr unsigned newest_format_version = version_of_every_image;

}  // namespace cldelta::cases
