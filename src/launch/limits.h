#pragma once

#include <cstdint>
#include <vector>

namespace cldelta::launch {

/// What a device says it can take. Sizes of memory are in bytes.
struct Limits {
  std::uint64_t work_group_size = 0;
  std::vector<std::uint64_t> work_item_sizes;  ///< The largest local size in each dimension.
  std::uint64_t local_memory = 0;
  std::uint64_t global_memory = 0;
  std::uint64_t allocation = 0;  ///< The largest buffer.
  std::uint64_t constant_buffer = 0;
  std::uint64_t constant_arguments = 0;
  std::uint64_t parameter_bytes = 0;
  std::uint64_t sub_buffer_alignment = 0;
  std::uint64_t image_width = 0;  ///< 0 without images.
  std::uint64_t image_height = 0;
  bool out_of_order_queues = false;
  bool non_uniform_work_groups = false;
  /// The versions of OpenCL C that -cl-std may ask for: 100, 110, 120, 200, 300.
  std::vector<std::uint32_t> language_versions;
  bool operator==(const Limits&) const = default;
};

}  // namespace cldelta::launch
