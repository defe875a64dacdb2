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

bool is_buffer(cl_mem memory) {
  const auto type = info<cl_mem_object_type>(next.clGetMemObjectInfo, memory, CL_MEM_TYPE);
  if (type != CL_MEM_OBJECT_BUFFER && type != CL_MEM_OBJECT_IMAGE2D)
    throw Obstacle(type == CL_MEM_OBJECT_PIPE ? "it uses a pipe"
                                              : "it uses an image that is not 2D");
  return type == CL_MEM_OBJECT_BUFFER;
}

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

void require(cl_int code) {
  if (code != CL_SUCCESS)
    throw Obstacle("reading an argument failed with error " + std::to_string(code));
}

/// Reads by way of a buffer of its own, since the host may be barred from the program's.
class MemoryReader {
 public:
  MemoryReader(cl_command_queue queue, std::span<const cl_event> waited)
      : queue_(queue), count_(waited.size()), waited_(waited.empty() ? nullptr : waited.data()) {}

  launch::Argument read(const Memory& given) const {
    const cl_mem memory = given.handle;
    if (given.is_blank) return launch::Buffer{launch::Bytes(size_of(memory)), false};
    cl_event copied = nullptr;
    if (is_buffer(memory))
      return launch::Buffer{through_copy(size_of(memory), copied, [&](cl_mem copy) {
        return next.clEnqueueCopyBuffer(queue_, memory, copy, 0, 0, size_of(memory), count_,
                                        waited_, &copied);
      })};
    const auto measure = [&](cl_uint what) {
      return info<std::size_t>(next.clGetImageInfo, memory, what);
    };
    const auto format = info<cl_image_format>(next.clGetImageInfo, memory, CL_IMAGE_FORMAT);
    const std::size_t origin[3] = {},
                      region[] = {measure(CL_IMAGE_WIDTH), measure(CL_IMAGE_HEIGHT), 1};
    return launch::Image{
        static_cast<std::uint32_t>(region[0]), static_cast<std::uint32_t>(region[1]),
        format.image_channel_order, format.image_channel_data_type,
        through_copy(region[0] * region[1] * measure(CL_IMAGE_ELEMENT_SIZE), copied,
                     [&](cl_mem copy) {
                       return next.clEnqueueCopyImageToBuffer(queue_, memory, copy, origin, region,
                                                              0, count_, waited_, &copied);
                     })};
  }

 private:
  template <class EnqueueCopy>
  launch::Bytes through_copy(std::size_t size, const cl_event& copied,
                             EnqueueCopy enqueue_copy) const {
    launch::Bytes bytes(size);
    const auto context = info<cl_context>(next.clGetCommandQueueInfo, queue_, CL_QUEUE_CONTEXT);
    cl_int code = CL_SUCCESS;
    const cl_mem copy = next.clCreateBuffer(context, CL_MEM_READ_WRITE, size, nullptr, &code);
    require(code);
    if ((code = enqueue_copy(copy)) == CL_SUCCESS) {
      code = next.clEnqueueReadBuffer(queue_, copy, CL_TRUE, 0, size, bytes.data(), 1, &copied,
                                      nullptr);
      next.clReleaseEvent(copied);
    }
    next.clReleaseMemObject(copy);
    require(code);
    return bytes;
  }

  cl_command_queue queue_;
  cl_uint count_;
  const cl_event* waited_;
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

std::vector<launch::Argument> take_snapshot(std::span<const Given> given, cl_command_queue queue,
                                            std::span<const cl_event> waited) {
  // The program may have meant to flush those events' queues only after this launch.
  for (const cl_event event : waited)
    if (const auto other =
            info<cl_command_queue>(next.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE))
      next.clFlush(other);
  const auto aliases = find_aliases(given);
  std::vector<launch::Argument> arguments;
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (aliases[index])
      arguments.push_back(*aliases[index]);
    else if (const auto* memory = std::get_if<Memory>(&given[index]))
      arguments.push_back(MemoryReader(queue, waited).read(*memory));
    else
      arguments.push_back(std::get<launch::Argument>(given[index]));
  }
  return arguments;
}

}  // namespace cldelta::capture
