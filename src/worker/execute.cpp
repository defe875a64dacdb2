#include "worker/execute.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "launch/guard_zone.h"
#include "worker/image.h"
#include "worker/inspect.h"
#include "worker/runner.h"

namespace cldelta::worker {
namespace {

/// The objects behind a kernel's arguments.
class Arguments {
 public:
  Arguments(const Loaded& loaded, const launch::Run& run)
      : loaded_(loaded), run_(run), memory_(run.launch.arguments.size()) {}

  void set(launch::Outcome& outcome) {
    // An alias may stand before the buffer that it names.
    for (const bool aliases : {false, true})
      for (cl_uint index = 0; index < memory_.size(); ++index) {
        const launch::Argument& argument = run_.launch.arguments[index];
        if (std::holds_alternative<launch::Alias>(argument) != aliases) continue;
        outcome.argument = index;
        std::visit([&](const auto& kind) { set(index, kind); }, argument);
      }
    outcome.argument = 0;
  }

  void collect(launch::Outcome& outcome) const {
    launch::Results results(memory_.size());
    for (cl_uint index = 0; index < memory_.size(); ++index) {
      const launch::Argument& argument = run_.launch.arguments[index];
      if (const auto* image = std::get_if<launch::Image>(&argument)) {
        results[index] = read_image(loaded_.queue, memory_[index].get(), *image);
      } else if (const auto* buffer = std::get_if<launch::Buffer>(&argument)) {
        results[index] = read(index, *buffer);
        if (!launch::strip_guard_zone(results[index], buffer->bytes.size())) {
          outcome.status = launch::Status::stray_write;
          outcome.argument = index;
        }
      }
    }
    outcome.results = std::move(results);
  }

 private:
  void pass(cl_uint index, std::size_t size, const void* value) const {
    check("clSetKernelArg", clSetKernelArg(loaded_.kernel, index, size, value));
  }
  void pass(cl_uint index, cl_mem memory) const { pass(index, sizeof memory, &memory); }

  void set(cl_uint index, const launch::Value& value) const {
    pass(index, value.bytes.size(), value.bytes.data());
  }
  void set(cl_uint index, const launch::LocalBuffer& local) const {
    pass(index, local.size, nullptr);
  }
  void set(cl_uint index, const launch::NullBuffer&) const { pass(index, nullptr); }

  void set(cl_uint index, const launch::Buffer& buffer) {
    launch::Bytes contents = buffer.bytes;
    launch::add_guard_zone(contents, guarded_size(buffer));
    const bool is_filled = buffer.initialized || !run_.for_checker;
    memory_[index] = create("clCreateBuffer", clCreateBuffer, loaded_.context,
                            CL_MEM_READ_WRITE | (is_filled ? CL_MEM_COPY_HOST_PTR : 0),
                            contents.size(), is_filled ? contents.data() : nullptr);
    pass(index, memory_[index].get());
  }

  void set(cl_uint index, const launch::Alias& alias) {
    if (alias.argument >= memory_.size() || !memory_[alias.argument])
      throw ApiError{"clSetKernelArg", CL_INVALID_MEM_OBJECT};
    const cl_mem whole = memory_[alias.argument].get();
    if (alias.size == 0) return pass(index, whole);
    const cl_buffer_region region{static_cast<std::size_t>(alias.offset),
                                  static_cast<std::size_t>(alias.size)};
    sub_buffers_.push_back(create("clCreateSubBuffer", clCreateSubBuffer, whole, CL_MEM_READ_WRITE,
                                  CL_BUFFER_CREATE_TYPE_REGION, &region));
    pass(index, sub_buffers_.back().get());
  }

  void set(cl_uint index, const launch::Image& image) {
    DeviceImage made = make_image(loaded_, image);
    if (made.buffer) pixel_buffers_.push_back(std::move(made.buffer));
    memory_[index] = std::move(made.image);
    pass(index, memory_[index].get());
  }

  void set(cl_uint index, const launch::Sampler& sampler) {
    samplers_.push_back(create("clCreateSampler", clCreateSampler, loaded_.context,
                               sampler.normalized, sampler.addressing, sampler.filter));
    const cl_sampler object = samplers_.back().get();
    pass(index, sizeof object, &object);
  }

  /// The guard must not push a buffer over a limit that it meets by itself.
  std::size_t guarded_size(const launch::Buffer& buffer) const {
    const std::uint64_t size = buffer.bytes.size();
    std::uint64_t guarded = run_.for_checker ? size : size + launch::guard_zone_bytes;
    for (const cl_device_info what :
         {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CL_DEVICE_MAX_MEM_ALLOC_SIZE})
      if (const auto limit = query<cl_ulong>(clGetDeviceInfo, loaded_.device, what); size <= limit)
        guarded = std::min<std::uint64_t>(guarded, limit);
    return guarded;
  }

  launch::Bytes read(cl_uint index, const launch::Buffer& buffer) const {
    launch::Bytes contents(guarded_size(buffer));
    check("clEnqueueReadBuffer",
          clEnqueueReadBuffer(loaded_.queue, memory_[index].get(), CL_TRUE, 0, contents.size(),
                              contents.data(), 0, nullptr, nullptr));
    return contents;
  }

  const Loaded& loaded_;
  const launch::Run& run_;
  std::vector<Handle<cl_mem>> pixel_buffers_;
  std::vector<Handle<cl_mem>> memory_;
  std::vector<Handle<cl_mem>> sub_buffers_;
  std::vector<Handle<cl_sampler>> samplers_;
};

/// While it lives, stdout goes to the supervisor. What a driver says there at other times, as while
/// it builds, is thus not taken for the kernel's text.
class PrintedTextCapture {
 public:
  PrintedTextCapture() { point_stdout_at(printed_out); }
  PrintedTextCapture(const PrintedTextCapture&) = delete;
  PrintedTextCapture& operator=(const PrintedTextCapture&) = delete;
  ~PrintedTextCapture() { point_stdout_at(STDIN_FILENO); }

 private:
  static void point_stdout_at(int descriptor) {
    std::fflush(stdout);
    dup2(descriptor, STDOUT_FILENO);
  }
};

void enqueue_and_wait(cl_command_queue queue, cl_kernel kernel, const launch::Launch& launch) {
  const std::vector<std::size_t> global(launch.global.begin(), launch.global.end());
  const std::vector<std::size_t> local(launch.local.begin(), launch.local.end());
  const std::vector<std::size_t> offset(launch.offset.begin(), launch.offset.end());
  const auto or_null = [&](const std::vector<std::size_t>& sizes) {
    if (!sizes.empty() && sizes.size() != global.size())
      throw ApiError{"clEnqueueNDRangeKernel", CL_INVALID_WORK_DIMENSION};
    return sizes.empty() ? nullptr : sizes.data();
  };
  cl_event event = nullptr;
  check("clEnqueueNDRangeKernel",
        clEnqueueNDRangeKernel(queue, kernel, global.size(), or_null(offset), global.data(),
                               or_null(local), 0, nullptr, &event));
  const Handle<cl_event> owner(event);
  check("clFlush", clFlush(queue));
  check("clWaitForEvents", clWaitForEvents(1, &event));
  check("clFinish", clFinish(queue));
  // Every call can succeed for a kernel that never ran. Rusticl may still say CL_SUBMITTED here.
  const auto status = query<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  if (status < 0) throw ApiError{"kernel event", status};
}

}  // namespace

void execute(const Loaded& loaded, const launch::Run& run, EnterPhase enter,
             launch::Outcome& outcome) {
  Arguments arguments(loaded, run);
  arguments.set(outcome);
  inspect(loaded.kernel, loaded.device, run.launch.local, outcome);
  // Some drivers launch it anyway, and crash.
  if (outcome.kernel_local_memory >
      query<cl_ulong>(clGetDeviceInfo, loaded.device, CL_DEVICE_LOCAL_MEM_SIZE))
    throw ApiError{"CL_KERNEL_LOCAL_MEM_SIZE", CL_OUT_OF_RESOURCES};
  enter(launch::Phase::run, outcome);
  const PrintedTextCapture capture;
  enqueue_and_wait(loaded.queue, loaded.kernel, run.launch);
  enter(launch::Phase::collect, outcome);
  arguments.collect(outcome);
}

}  // namespace cldelta::worker
