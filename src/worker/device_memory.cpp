#include "worker/device_memory.h"

#include <algorithm>

#include "launch/guard_zone.h"
#include "worker/image.h"

namespace cldelta::worker {
namespace {

/// The guard must not push a buffer over a limit that it meets by itself.
std::size_t size_with_guard(cl_device_id device, std::uint64_t size) {
  std::uint64_t guarded = size + launch::guard_zone_bytes;
  for (const cl_device_info what :
       {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CL_DEVICE_MAX_MEM_ALLOC_SIZE})
    if (const auto limit = query<cl_ulong>(clGetDeviceInfo, device, what); size <= limit)
      guarded = std::min<std::uint64_t>(guarded, limit);
  return guarded;
}

}  // namespace

DeviceMemory::DeviceMemory(const Loaded& loaded, const launch::Argument& contents, bool for_checker)
    : contents_(&contents) {
  if (const auto* image = std::get_if<launch::Image>(&contents)) {
    DeviceImage made = make_image(loaded, *image);
    pixel_buffer_ = std::move(made.buffer);
    object_ = std::move(made.image);
    return;
  }
  const auto* buffer = std::get_if<launch::Buffer>(&contents);
  if (!buffer) throw ApiError{"clCreateBuffer", CL_INVALID_VALUE};
  launch::Bytes bytes = buffer->bytes;
  guarded_size_ = for_checker ? bytes.size() : size_with_guard(loaded.device, bytes.size());
  launch::add_guard_zone(bytes, guarded_size_);
  const bool is_filled = buffer->initialized || !for_checker;
  object_ = create("clCreateBuffer", clCreateBuffer, loaded.context,
                   CL_MEM_READ_WRITE | (is_filled ? CL_MEM_COPY_HOST_PTR : 0), bytes.size(),
                   is_filled ? bytes.data() : nullptr);
}

bool DeviceMemory::read(cl_command_queue queue, launch::Bytes& bytes) const {
  if (const auto* image = std::get_if<launch::Image>(contents_)) {
    bytes = read_image(queue, get(), *image);
    return true;
  }
  bytes.resize(guarded_size_);
  check("clEnqueueReadBuffer", clEnqueueReadBuffer(queue, get(), CL_TRUE, 0, bytes.size(),
                                                   bytes.data(), 0, nullptr, nullptr));
  return launch::strip_guard_zone(bytes, std::get<launch::Buffer>(*contents_).bytes.size());
}

}  // namespace cldelta::worker
