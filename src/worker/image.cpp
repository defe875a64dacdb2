#include "worker/image.h"

#include <algorithm>
#include <array>
#include <optional>

namespace cldelta::worker {
namespace {

using launch::ImageType;
using launch::ImageUse;

struct ImageTypeRow {
  cl_mem_object_type code;
  const char* name;
};

const ImageTypeRow& row_of(ImageType type) {
  static constexpr ImageTypeRow rows[] = {{CL_MEM_OBJECT_IMAGE2D, "2D"},
                                          {CL_MEM_OBJECT_IMAGE1D, "1D"},
                                          {CL_MEM_OBJECT_IMAGE1D_BUFFER, "1D buffer"},
                                          {CL_MEM_OBJECT_IMAGE1D_ARRAY, "1D array"},
                                          {CL_MEM_OBJECT_IMAGE2D_ARRAY, "2D array"},
                                          {CL_MEM_OBJECT_IMAGE3D, "3D"}};
  return rows[static_cast<unsigned>(type)];
}

/// Nothing if the driver does not answer.
std::optional<bool> lists_format(cl_context context, cl_mem_flags flags,
                                 const launch::Image& image) {
  const cl_mem_object_type type = row_of(image.type).code;
  cl_uint count = 0;
  if (clGetSupportedImageFormats(context, flags, type, 0, nullptr, &count) != CL_SUCCESS)
    return std::nullopt;
  std::vector<cl_image_format> formats(count);
  if (count != 0 && clGetSupportedImageFormats(context, flags, type, count, formats.data(),
                                               nullptr) != CL_SUCCESS)
    return std::nullopt;
  return std::any_of(formats.begin(), formats.end(), [&](const cl_image_format& format) {
    return format.image_channel_order == image.channel_order &&
           format.image_channel_data_type == image.channel_type;
  });
}

/// CL_MEM_READ_WRITE, unless the device has the format only for what the kernel does with it.
cl_mem_flags flags_for(cl_context context, const launch::Image& image) {
  const auto may_have = [&](cl_mem_flags flags) {
    return lists_format(context, flags, image).value_or(true);
  };
  if (image.use == ImageUse::unknown) return CL_MEM_READ_WRITE;
  if (image.use == ImageUse::read_or_write) {
    if (may_have(CL_MEM_READ_WRITE)) return CL_MEM_READ_WRITE;
  } else if (image.use == ImageUse::read_and_write) {
    if (may_have(CL_MEM_KERNEL_READ_AND_WRITE)) return CL_MEM_READ_WRITE;
  } else if (const cl_mem_flags one_way =
                 image.use == ImageUse::read ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
             may_have(one_way)) {
    return may_have(CL_MEM_READ_WRITE) ? CL_MEM_READ_WRITE : one_way;
  }
  constexpr const char* qualifiers[] = {"", "read_only", "write_only", "read_write",
                                        "read_only and write_only"};
  throw Unsupported{{"clCreateImage", CL_IMAGE_FORMAT_NOT_SUPPORTED},
                    std::string("the device lacks this format for a ") +
                        qualifiers[static_cast<unsigned>(image.use)] + " " +
                        row_of(image.type).name + " image"};
}

std::array<std::size_t, 3> region_of(const launch::Image& image) {
  if (image.type == ImageType::image1d_array) return {image.width, image.depth, 1};
  return {image.width, image.height, image.depth};
}

DeviceImage make_empty_image(cl_context context, const launch::Image& image) {
  const cl_mem_flags flags = flags_for(context, image);
  const cl_image_format format{image.channel_order, image.channel_type};
  DeviceImage made;
  if (image.type == ImageType::image2d) {
    made.image = create("clCreateImage2D", clCreateImage2D, context, flags, &format, image.width,
                        image.height, 0, nullptr);
    return made;
  }
  cl_image_desc shape{};
  shape.image_type = row_of(image.type).code;
  shape.image_width = image.width;
  if (image.type == ImageType::image2d_array || image.type == ImageType::image3d)
    shape.image_height = image.height;
  if (image.type == ImageType::image3d) shape.image_depth = image.depth;
  if (image.type == ImageType::image1d_array || image.type == ImageType::image2d_array)
    shape.image_array_size = image.depth;
  if (image.type == ImageType::image1d_buffer) {
    // Filled through the buffer, as applications do it.
    made.buffer =
        create("clCreateBuffer", clCreateBuffer, context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
               image.bytes.size(), const_cast<std::uint8_t*>(image.bytes.data()));
    shape.buffer = made.buffer.get();
  }
  made.image = create("clCreateImage", clCreateImage, context, flags, &format, &shape, nullptr);
  return made;
}

constexpr std::size_t image_origin[3] = {};

}  // namespace

DeviceImage make_image(const Loaded& loaded, const launch::Image& image) {
  DeviceImage made = make_empty_image(loaded.context, image);
  const std::uint64_t pixel =
      query<std::size_t>(clGetImageInfo, made.image.get(), CL_IMAGE_ELEMENT_SIZE);
  if (pixel * image.width * image.height * image.depth != image.bytes.size())
    throw ApiError{"clEnqueueWriteImage", CL_INVALID_IMAGE_SIZE};
  if (made.buffer) return made;
  check("clEnqueueWriteImage", clEnqueueWriteImage(loaded.queue, made.image.get(), CL_TRUE,
                                                   image_origin, region_of(image).data(), 0, 0,
                                                   image.bytes.data(), 0, nullptr, nullptr));
  // A blocking write promises only that the host's memory may be reused.
  check("clFinish", clFinish(loaded.queue));
  return made;
}

launch::Bytes read_image(cl_command_queue queue, cl_mem memory, const launch::Image& image) {
  launch::Bytes contents(image.bytes.size());
  check("clEnqueueReadImage",
        clEnqueueReadImage(queue, memory, CL_TRUE, image_origin, region_of(image).data(), 0, 0,
                           contents.data(), 0, nullptr, nullptr));
  return contents;
}

}  // namespace cldelta::worker
