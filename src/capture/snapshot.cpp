#include "capture/snapshot.h"

#include <algorithm>
#include <optional>

namespace cldelta::capture {
namespace {

/// The part of a buffer that an argument stands for.
struct Extent {
  std::uint32_t argument;
  cl_mem root;
  std::uint64_t start;
  std::uint64_t end;
};

/// None for a buffer.
std::optional<launch::ImageType> image_type_of(cl_mem memory) {
  switch (info<cl_mem_object_type>(next.clGetMemObjectInfo, memory, CL_MEM_TYPE)) {
    case CL_MEM_OBJECT_BUFFER: return std::nullopt;
    case CL_MEM_OBJECT_IMAGE1D: return launch::ImageType::image1d;
    case CL_MEM_OBJECT_IMAGE1D_BUFFER: return launch::ImageType::image1d_buffer;
    case CL_MEM_OBJECT_IMAGE1D_ARRAY: return launch::ImageType::image1d_array;
    case CL_MEM_OBJECT_IMAGE2D: return launch::ImageType::image2d;
    case CL_MEM_OBJECT_IMAGE2D_ARRAY: return launch::ImageType::image2d_array;
    case CL_MEM_OBJECT_IMAGE3D: return launch::ImageType::image3d;
    case CL_MEM_OBJECT_PIPE: throw Obstacle("it uses a pipe");
    default: throw Obstacle("it uses a vendor's kind of memory object");
  }
}

bool is_buffer(cl_mem memory) { return !image_type_of(memory); }

std::size_t size_of(cl_mem memory) {
  return info<std::size_t>(next.clGetMemObjectInfo, memory, CL_MEM_SIZE);
}

/// For each argument, whether it lies within another.
std::vector<std::optional<launch::Alias>> find_aliases(std::span<const Given> given) {
  std::vector<Extent> extents;
  for (std::uint32_t index = 0; index < given.size(); ++index) {
    const auto* const memory = std::get_if<Memory>(&given[index]);
    if (!memory || !is_buffer(memory->handle)) continue;
    const cl_mem buffer = memory->handle;
    const auto parent = info<cl_mem>(next.clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
    const auto start = info<std::size_t>(next.clGetMemObjectInfo, buffer, CL_MEM_OFFSET);
    extents.push_back({index, parent ? parent : buffer, start, start + size_of(buffer)});
  }
  std::stable_sort(extents.begin(), extents.end(), [](const Extent& a, const Extent& b) {
    return a.end - a.start > b.end - b.start;
  });
  std::vector<std::optional<launch::Alias>> aliases(given.size());
  for (auto part = extents.begin(); part != extents.end(); ++part) {
    const auto whole = std::find_if(extents.begin(), part, [&](const Extent& other) {
      return other.root == part->root && other.start < part->end && part->start < other.end;
    });
    if (whole == part) continue;
    if (part->start < whole->start || part->end > whole->end)
      throw Obstacle("two of its sub-buffers overlap in part");
    const bool is_all = part->start == whole->start && part->end == whole->end;
    aliases[part->argument] = {whole->argument, part->start - whole->start,
                               is_all ? 0 : part->end - part->start};
  }
  return aliases;
}

/// Through sub-buffers and the images that are made on a buffer.
cl_mem root_of(cl_mem memory) {
  const auto parent = info<cl_mem>(next.clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT);
  return parent ? root_of(parent) : memory;
}

bool share_host_memory(cl_mem a, cl_mem b) {
  const auto start = [](cl_mem memory) {
    const bool is_hosts =
        info<cl_mem_flags>(next.clGetMemObjectInfo, memory, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR;
    return is_hosts ? info<std::uintptr_t>(next.clGetMemObjectInfo, memory, CL_MEM_HOST_PTR) : 0;
  };
  return start(a) && start(b) && start(a) < start(b) + size_of(b) &&
         start(b) < start(a) + size_of(a);
}

void require_read(cl_int code) {
  if (code != CL_SUCCESS) throw failed_read(code);
}

/// With room for its pixels.
launch::Image image_like(cl_mem memory, launch::ImageType type) {
  using enum launch::ImageType;
  const auto measure = [&](cl_uint what) {
    return static_cast<std::uint32_t>(info<std::size_t>(next.clGetImageInfo, memory, what));
  };
  const auto format = info<cl_image_format>(next.clGetImageInfo, memory, CL_IMAGE_FORMAT);
  const bool has_rows = type == image2d || type == image2d_array || type == image3d;
  launch::Image image{.width = measure(CL_IMAGE_WIDTH),
                      .height = has_rows ? measure(CL_IMAGE_HEIGHT) : 1,
                      .channel_order = format.image_channel_order,
                      .channel_type = format.image_channel_data_type,
                      .type = type};
  if (type == image3d) image.depth = measure(CL_IMAGE_DEPTH);
  if (type == image1d_array || type == image2d_array) image.depth = measure(CL_IMAGE_ARRAY_SIZE);
  image.bytes.resize(std::size_t{image.width} * image.height * image.depth *
                     measure(CL_IMAGE_ELEMENT_SIZE));
  return image;
}

/// Enqueues reads, and waits for none.
class MemoryReader {
 public:
  MemoryReader(cl_command_queue queue, std::span<const cl_event> waited,
               std::vector<cl_event>& reads)
      : queue_(queue),
        count_(waited.size()),
        waited_(waited.empty() ? nullptr : waited.data()),
        reads_(reads) {}

  void read(const Memory& given, launch::Argument& argument) {
    if (const auto type = image_type_of(given.handle))
      return read_image(given.handle,
                        argument.emplace<launch::Image>(image_like(given.handle, *type)));
    argument = launch::Buffer{launch::Bytes(size_of(given.handle)), !given.is_blank};
    if (!given.is_blank) read_buffer(given.handle, std::get<launch::Buffer>(argument).bytes);
  }

 private:
  void read_buffer(cl_mem buffer, launch::Bytes& bytes) {
    read_through_copy(bytes, [&](cl_mem copy, cl_event* copied) {
      return next.clEnqueueCopyBuffer(queue_, buffer, copy, 0, 0, bytes.size(), count_, waited_,
                                      copied);
    });
  }

  void read_image(cl_mem memory, launch::Image& image) {
    if (image.type == launch::ImageType::image1d_buffer)
      if (const auto buffer = info<cl_mem>(next.clGetImageInfo, memory, CL_IMAGE_BUFFER))
        return read_buffer(buffer, image.bytes);
    const std::size_t origin[3] = {};
    std::size_t region[] = {image.width, image.height, image.depth};
    if (image.type == launch::ImageType::image1d_array) std::swap(region[1], region[2]);
    if (info<cl_mem_flags>(next.clGetMemObjectInfo, memory, CL_MEM_FLAGS) &
        (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY))
      return read_through_copy(image.bytes, [&](cl_mem copy, cl_event* copied) {
        return next.clEnqueueCopyImageToBuffer(queue_, memory, copy, origin, region, 0, count_,
                                               waited_, copied);
      });
    cl_event done = nullptr;
    require_read(next.clEnqueueReadImage(queue_, memory, CL_FALSE, origin, region, 0, 0,
                                         image.bytes.data(), count_, waited_, &done));
    reads_.push_back(done);
  }

  /// By way of a buffer of its own, since the host may be barred from the program's.
  template <class EnqueueCopy>
  void read_through_copy(launch::Bytes& bytes, EnqueueCopy enqueue_copy) {
    const auto context = info<cl_context>(next.clGetCommandQueueInfo, queue_, CL_QUEUE_CONTEXT);
    cl_int code = CL_SUCCESS;
    const cl_mem copy =
        next.clCreateBuffer(context, CL_MEM_READ_WRITE, bytes.size(), nullptr, &code);
    require_read(code);
    cl_event copied = nullptr, done = nullptr;
    if ((code = enqueue_copy(copy, &copied)) == CL_SUCCESS) {
      code = next.clEnqueueReadBuffer(queue_, copy, CL_FALSE, 0, bytes.size(), bytes.data(), 1,
                                      &copied, &done);
      next.clReleaseEvent(copied);
    }
    next.clReleaseMemObject(copy);
    require_read(code);
    reads_.push_back(done);
  }

  cl_command_queue queue_;
  cl_uint count_;
  const cl_event* waited_;
  std::vector<cl_event>& reads_;
};

}  // namespace

std::uint64_t bytes_to_read(std::span<const Given> given) {
  const auto aliases = find_aliases(given);
  std::uint64_t bytes = 0;
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (std::holds_alternative<NotSet>(given[index]))
      throw Obstacle("argument " + std::to_string(index) + " was not set with clSetKernelArg");
    if (std::holds_alternative<SharedVirtualMemory>(given[index]))
      throw Obstacle("it uses shared virtual memory");
    if (const auto* memory = std::get_if<Memory>(&given[index]); memory && !aliases[index])
      bytes += size_of(memory->handle);
  }
  return bytes;
}

void start_snapshot(std::span<const Given> given, cl_command_queue queue,
                    std::span<const cl_event> waited, std::vector<launch::Argument>& arguments,
                    std::vector<cl_event>& reads) {
  const auto aliases = find_aliases(given);
  arguments.resize(given.size());
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (aliases[index])
      arguments[index] = *aliases[index];
    else if (const auto* memory = std::get_if<Memory>(&given[index]))
      MemoryReader(queue, waited, reads).read(*memory, arguments[index]);
    else
      arguments[index] = std::get<launch::Argument>(given[index]);
  }
}

std::string hidden_sharing(std::span<const Given> given) {
  std::vector<cl_mem> earlier;
  for (const Given& argument : given) {
    const auto* const memory = std::get_if<Memory>(&argument);
    if (!memory) continue;
    const cl_mem own = memory->handle, root = root_of(own);
    for (const cl_mem mappable : {own, root})
      if (info<cl_uint>(next.clGetMemObjectInfo, mappable, CL_MEM_MAP_COUNT) != 0)
        return "the program had one of the buffers mapped";
    for (const cl_mem other : earlier)
      if (root == root_of(other) ? !is_buffer(own) || !is_buffer(other)
                                 : share_host_memory(own, other))
        return "two arguments share memory in a way that the case does not show";
    earlier.push_back(own);
  }
  return "";
}

Obstacle failed_read(cl_int code) {
  return Obstacle("reading an argument failed with error " + std::to_string(code));
}

}  // namespace cldelta::capture
