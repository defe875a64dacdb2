#pragma once

#include <cstdint>
#include <vector>

#include "launch/launch.h"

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
  std::uint64_t image_width = 0;  ///< Of 1D and 2D images and arrays; 0 without images.
  std::uint64_t image_height = 0;
  bool out_of_order_queues = false;
  bool non_uniform_work_groups = false;
  /// The versions of OpenCL C that -cl-std may ask for: 100, 110, 120, 200, 300, 310.
  std::vector<std::uint32_t> language_versions;
  // A worker of protocol 1 leaves the rest 0.
  std::uint64_t image3d_width = 0;
  std::uint64_t image3d_height = 0;
  std::uint64_t image3d_depth = 0;
  std::uint64_t image_buffer_pixels = 0;
  std::uint64_t image_layers = 0;
  std::uint64_t read_images = 0;  ///< Among one kernel's arguments, as are the next three.
  std::uint64_t write_images = 0;
  std::uint64_t read_write_images = 0;
  std::uint64_t samplers = 0;
  std::uint64_t printf_buffer = 0;  ///< A driver may drop text once a launch has filled it.
  bool operator==(const Limits&) const = default;
};

/// Whether the device has images, and states no limit that this one's size is over.
bool can_hold(const Limits& limits, const Image& image);

}  // namespace cldelta::launch
