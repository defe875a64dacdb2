#pragma once

#include "launch/launch.h"
#include "worker/execute.h"

namespace cldelta::worker {

/// An image on the device.
struct DeviceImage {
  Handle<cl_mem> buffer;  ///< That holds the pixels of a 1D buffer image.
  Handle<cl_mem> image;
};

/// Makes and fills it. Throws Unsupported if the device does not list the format for that kind of
/// image and that use, and ApiError.
DeviceImage make_image(const Loaded& loaded, const launch::Image& image);

/// The pixels of `memory`, which was made from `image`.
launch::Bytes read_image(cl_command_queue queue, cl_mem memory, const launch::Image& image);

}  // namespace cldelta::worker
