#include <algorithm>
#include <cstring>

#include "capture/delivery.h"
#include "capture/device_facts.h"
#include "capture/notes.h"
#include "capture/results.h"
#include "capture/tell.h"

namespace cldelta::capture {
namespace {

Given interpret(const Notes& notes, std::size_t size, const void* value) {
  if (!value) return launch::LocalBuffer{size};
  void* handle = nullptr;
  if (size == sizeof handle) std::memcpy(&handle, value, size);
  if (notes.memory.contains(static_cast<cl_mem>(handle)))
    return Memory{static_cast<cl_mem>(handle)};
  if (const auto sampler = notes.samplers.find(static_cast<cl_sampler>(handle));
      sampler != notes.samplers.end())
    return sampler->second;
  const auto* const bytes = static_cast<const std::uint8_t*>(value);
  return launch::Value{{bytes, bytes + size}};
}

void note_argument(Notes& notes, cl_kernel kernel, cl_uint index, Given given) {
  std::vector<Given>& arguments = notes.kernels[kernel].arguments;
  arguments.resize(std::max<std::size_t>(arguments.size(), index + 1));
  arguments[index] = std::move(given);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  const cl_int code = next.clSetKernelArg(kernel, index, size, value);
  if (code == CL_SUCCESS)
    with_notes(
        [&](Notes& notes) { note_argument(notes, kernel, index, interpret(notes, size, value)); });
  return code;
}

cl_int set_shared_argument(cl_kernel kernel, cl_uint index, const void* pointer) {
  const cl_int code = next.clSetKernelArgSVMPointer(kernel, index, pointer);
  if (code == CL_SUCCESS)
    with_notes([&](Notes& notes) { note_argument(notes, kernel, index, SharedVirtualMemory{}); });
  return code;
}

// A new kernel may have the address of one that is gone, and must not inherit its arguments.
cl_kernel create_kernel(cl_program program, const char* name, cl_int* code) {
  const cl_kernel kernel = next.clCreateKernel(program, name, code);
  with_notes([&](Notes& notes) { notes.kernels[kernel] = {program}; });
  return kernel;
}

cl_int create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  cl_uint made = 0;
  const cl_int code = next.clCreateKernelsInProgram(program, room, kernels, &made);
  if (code == CL_SUCCESS && count) *count = made;
  for (cl_uint index = 0; code == CL_SUCCESS && kernels && index < made; ++index)
    with_notes([&](Notes& notes) { notes.kernels[kernels[index]] = {program}; });
  return code;
}

cl_kernel clone_kernel(cl_kernel original, cl_int* code) {
  const cl_kernel kernel = next.clCloneKernel(original, code);
  with_notes([&](Notes& notes) { notes.kernels[kernel] = notes.kernels[original]; });
  return kernel;
}

struct Recorded {
  /// The reads of its arguments that are still under way, which the caller must release.
  std::vector<cl_event> reads;
  std::optional<Watched> watched;
};

Recorded record_launch(cl_command_queue queue, cl_kernel kernel, launch::Launch launch,
                       std::span<const cl_event> waited) {
  Offer offer{.kernel = text_info(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME)};
  std::vector<Given> given;
  std::vector<MemoryObject> objects;
  with_notes([&](Notes& notes) {
    const cl_program program = notes.kernels[kernel].program;
    given = notes.kernels[kernel].arguments;
    for (Given& argument : given) {
      MemoryObject& object = objects.emplace_back();
      auto* const memory = std::get_if<Memory>(&argument);
      if (!memory) continue;
      memory->is_blank = notes.blank_buffers.erase(memory->handle) != 0;
      object = {reinterpret_cast<std::uintptr_t>(memory->handle),
                notes.left_to_kernels.insert(memory->handle).second};
    }
    offer.program = notes.programs[program].number;
    offer.obstacle = notes.programs[program].obstacle;
  });
  given.resize(info<cl_uint>(next.clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS));
  try {
    if (offer.obstacle.empty()) offer.bytes = bytes_to_read(given);
  } catch (const Obstacle& obstacle) {
    offer.obstacle = obstacle.what();
  }
  Snapshot snapshot{tell(offer), offer.program, std::move(launch)};
  if (snapshot.number == 0) return {};
  snapshot.launch.kernel = offer.kernel;
  snapshot.objects = std::move(objects);
  snapshot.launch.out_of_order =
      (info<cl_command_queue_properties>(next.clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
       CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  snapshot.device =
      facts_of(info<cl_device_id>(next.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
  std::optional<Watched> watched;
  if (may_wait_for_device())
    watched = Watched{snapshot.number, given, snapshot.launch.local, Lull()};
  std::vector<cl_event> reads;
  try {
    start_snapshot(given, queue, waited, snapshot.launch.arguments, reads);
  } catch (const std::exception& error) {
    snapshot.obstacle = error.what();
  }
  if (!watched) {
    deliver_later(std::move(snapshot), reads);
    return {reads};
  }
  // The program may have meant to flush those events' queues only after this launch.
  for (const cl_event event : waited)
    if (const auto other =
            info<cl_command_queue>(next.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE))
      next.clFlush(other);
  next.clFlush(queue);
  if (!deliver_now(std::move(snapshot), reads)) return {};
  return {.watched = std::move(watched)};
}

/// Calls `enqueue(count, events, event)` with the program's events, and with the reads of the
/// launch's arguments: on an out-of-order queue, the kernel could overtake those.
template <class Enqueue>
cl_int record_and_enqueue(cl_command_queue queue, cl_kernel kernel, launch::Launch launch,
                          std::span<const cl_event> waited, cl_event* event, Enqueue enqueue) {
  auto [reads, watched] = record_launch(queue, kernel, std::move(launch), waited);
  std::vector<cl_event> all = reads;
  all.insert(all.end(), waited.begin(), waited.end());
  cl_event own_event = nullptr;
  if (watched && !event) event = &own_event;
  cl_int code = CL_SUCCESS;
  {
    const WritingCommand command(queue);
    code = enqueue(all.size(), reads.empty() ? waited.data() : all.data(), event);
  }
  for (const cl_event read : reads) next.clReleaseEvent(read);
  if (watched && code == CL_SUCCESS && may_wait_for_device())
    deliver_results(std::move(*watched), queue, kernel, *event);
  if (own_event) next.clReleaseEvent(own_event);
  return code;
}

cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const std::size_t* offset, const std::size_t* global,
                      const std::size_t* local, cl_uint count, const cl_event* waited,
                      cl_event* event) {
  const auto sizes = [&](const std::size_t* first) {
    return first ? std::vector<std::uint64_t>(first, first + dimensions)
                 : std::vector<std::uint64_t>{};
  };
  const auto enqueue = [&](cl_uint length, const cl_event* events, cl_event* ended) {
    return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, length,
                                       events, ended);
  };
  if (!queue || !kernel || !global || dimensions < 1 || dimensions > 3 || (!waited && count != 0))
    return enqueue(count, waited, event);
  return record_and_enqueue(
      queue, kernel, {.global = sizes(global), .local = sizes(local), .offset = sizes(offset)},
      {waited, count}, event, enqueue);
}

cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* waited,
                    cl_event* event) {
  const auto enqueue = [&](cl_uint length, const cl_event* events, cl_event* ended) {
    return next.clEnqueueTask(queue, kernel, length, events, ended);
  };
  if (!queue || !kernel || (!waited && count != 0)) return enqueue(count, waited, event);
  return record_and_enqueue(queue, kernel, {.global = {1}, .local = {1}}, {waited, count}, event,
                            enqueue);
}

}  // namespace

void watch_kernels(cl_icd_dispatch& table) {
  table.clCreateKernel = create_kernel;
  table.clCreateKernelsInProgram = create_kernels;
  table.clCloneKernel = clone_kernel;
  table.clSetKernelArg = set_argument;
  table.clSetKernelArgSVMPointer = set_shared_argument;
  table.clEnqueueNDRangeKernel = enqueue_kernel;
  table.clEnqueueTask = enqueue_task;
}

}  // namespace cldelta::capture
