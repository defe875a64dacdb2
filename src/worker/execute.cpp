#include "worker/execute.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "process/descriptor.h"
#include "worker/inspect.h"
#include "worker/runner.h"

namespace cldelta::worker {
namespace {

/// The objects behind a kernel's arguments.
class Arguments {
 public:
  Arguments(const Loaded& loaded, const launch::Run& run, const KeptMemory& kept)
      : loaded_(loaded), run_(run), kept_(kept), passed_(run.launch.arguments.size()) {}

  void set(launch::Outcome& outcome) {
    // An alias may stand before the buffer that it names.
    for (const bool aliases : {false, true})
      for (cl_uint index = 0; index < passed_.size(); ++index) {
        const launch::Argument& argument = run_.launch.arguments[index];
        if (std::holds_alternative<launch::Alias>(argument) != aliases) continue;
        outcome.argument = index;
        const auto part = std::ranges::find(run_.sharing.parts, index, &Part::argument);
        if (part != run_.sharing.parts.end())
          set(index, *part);
        else
          std::visit([&](const auto& kind) { set(index, kind); }, argument);
      }
    outcome.argument = 0;
  }

  void collect(launch::Outcome& outcome) const {
    launch::Results results(passed_.size());
    const auto read = [&](cl_uint index, const DeviceMemory& memory) {
      if (memory.read(loaded_.queue, results[index])) return;
      outcome.status = launch::Status::stray_write;
      outcome.argument = index;
    };
    for (const auto& [index, memory] : own_) read(index, memory);
    for (const Part& part : run_.sharing.parts) {
      if (part.argument >= results.size()) continue;
      read(part.argument, kept_.objects[part.kept]);
      launch::Bytes& bytes = results[part.argument];
      if (part.size == 0) continue;
      bytes.resize(part.offset + part.size);
      bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(part.offset));
    }
    outcome.results = std::move(results);
  }

 private:
  using Part = launch::Sharing::Part;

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

  /// All of it, or a sub-buffer if `size` is not 0.
  void pass_memory(cl_uint index, cl_mem memory, std::size_t offset = 0, std::size_t size = 0) {
    if (size != 0) {
      const cl_buffer_region region{offset, size};
      sub_buffers_.push_back(create("clCreateSubBuffer", clCreateSubBuffer, memory,
                                    CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region));
      memory = sub_buffers_.back().get();
    }
    pass(index, passed_[index] = memory);
  }

  void pass_own(cl_uint index) {
    const auto made =
        own_.try_emplace(index, loaded_, run_.launch.arguments[index], run_.for_checker);
    pass_memory(index, made.first->second.get());
  }
  void set(cl_uint index, const launch::Buffer&) { pass_own(index); }
  void set(cl_uint index, const launch::Image&) { pass_own(index); }

  void set(cl_uint index, const launch::Alias& alias) {
    if (alias.argument >= passed_.size() || !passed_[alias.argument])
      throw ApiError{"clSetKernelArg", CL_INVALID_MEM_OBJECT};
    pass_memory(index, passed_[alias.argument], alias.offset, alias.size);
  }

  void set(cl_uint index, const Part& part) {
    if (part.kept >= kept_.objects.size()) throw ApiError{"clSetKernelArg", CL_INVALID_MEM_OBJECT};
    pass_memory(index, kept_.objects[part.kept].get(), part.offset, part.size);
  }

  void set(cl_uint index, const launch::Sampler& sampler) {
    samplers_.push_back(create("clCreateSampler", clCreateSampler, loaded_.context,
                               sampler.normalized, sampler.addressing, sampler.filter));
    const cl_sampler object = samplers_.back().get();
    pass(index, sizeof object, &object);
  }

  const Loaded& loaded_;
  const launch::Run& run_;
  const KeptMemory& kept_;
  std::map<cl_uint, DeviceMemory> own_;
  std::vector<cl_mem> passed_;  ///< For each argument; null for those that are no memory.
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
  ~PrintedTextCapture() { point_stdout_at(earlier_.get()); }

 private:
  static void point_stdout_at(int descriptor) {
    std::fflush(stdout);
    dup2(descriptor, STDOUT_FILENO);
  }

  const process::Descriptor earlier_{fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)};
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

void execute(const Loaded& loaded, const launch::Run& run, KeptMemory& kept, EnterPhase enter,
             launch::Outcome& outcome) {
  if (!run.sharing.to_keep.empty()) {
    kept.objects.clear();
    kept.contents = run.sharing.to_keep;
    for (const launch::Argument& contents : kept.contents)
      kept.objects.emplace_back(loaded, contents, run.for_checker);
  }
  Arguments arguments(loaded, run, kept);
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
