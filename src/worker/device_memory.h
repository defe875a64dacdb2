#pragma once

#include <vector>

#include "launch/launch.h"
#include "worker/opencl.h"

namespace cldelta::worker {

struct Loaded;

/// A buffer with its guard zone, or an image, on the device. Its members throw ApiError.
class DeviceMemory {
 public:
  /// `contents` is a Buffer or an Image, and must outlive it. See launch::Run for `for_checker`.
  DeviceMemory(const Loaded& loaded, const launch::Argument& contents, bool for_checker);

  cl_mem get() const { return object_.get(); }

  /// False if something wrote to the guard zone.
  bool read(cl_command_queue queue, launch::Bytes& bytes) const;

 private:
  const launch::Argument* contents_;
  std::size_t guarded_size_ = 0;
  Handle<cl_mem> pixel_buffer_;
  Handle<cl_mem> object_;
};

/// What the launches of a sequence share.
struct KeptMemory {
  std::vector<launch::Argument> contents;
  std::vector<DeviceMemory> objects;  ///< One for each.
};

}  // namespace cldelta::worker
