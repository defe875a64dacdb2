// Loads a real driver, and puts its own functions in that driver's dispatch table, which all of the
// driver's objects share. So no object is wrapped, and only the calls below are seen.

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl_icd.h>

#include "capture/dispatch.h"
#include "simulated/driver/effects.h"
#include "simulated/driver/rewriter_client.h"
#include "support/drivers.h"

namespace cldelta::simulated {
namespace {

constexpr const char* pocl_library = "libpocl.so.2";
constexpr std::string_view exact_sqrt_option = "-cl-fp32-correctly-rounded-divide-sqrt";

/// The options are known only at the build, so the rewritten source goes in a second program.
struct Built {
  Plan plan;
  cl_program stand_in = nullptr;
  std::string refusal;
};

struct Kernel {
  std::vector<Effect> effects;
  bool logs_atomics = false;
  std::map<cl_uint, cl_mem> buffers;
};

// OpenCL's entry points carry no context, so the state is the library's.
cl_icd_dispatch real;
bool wraps_oclgrind = false;
std::recursive_mutex state_mutex;
std::map<cl_program, Built> programs;
std::map<cl_kernel, Kernel> kernels;
bool has_aborted_launch = false;

cl_int answer(const void* value, std::size_t length, std::size_t room, void* out,
              std::size_t* size) {
  if (size) *size = length;
  if (out && room < length) return CL_INVALID_VALUE;
  if (out) std::memcpy(out, value, length);
  return CL_SUCCESS;
}

cl_int answer(const std::string& text, std::size_t room, void* out, std::size_t* size) {
  return answer(text.c_str(), text.size() + 1, room, out, size);
}

cl_int platform_info(cl_platform_id platform, cl_uint what, std::size_t room, void* out,
                     std::size_t* size) {
  if (what == CL_PLATFORM_NAME) return answer("cldelta simulated driver", room, out, size);
  return real.clGetPlatformInfo(platform, what, room, out, size);
}

cl_int device_info(cl_device_id device, cl_uint what, std::size_t room, void* out,
                   std::size_t* size) {
  if (what == CL_DEVICE_NAME || what == CL_DRIVER_VERSION)
    return answer("simulated faults on " + capture::text_info(real.clGetDeviceInfo, device, what),
                  room, out, size);
  const cl_int code = real.clGetDeviceInfo(device, what, room, out, size);
  if (const char* const type = getenv("CLDELTA_SIMULATED_TYPE");
      what == CL_DEVICE_TYPE && out && code == CL_SUCCESS && type && std::strcmp(type, "gpu") == 0)
    *static_cast<cl_device_type*>(out) = CL_DEVICE_TYPE_GPU;
  if (what == CL_DEVICE_SINGLE_FP_CONFIG && out && code == CL_SUCCESS)
    *static_cast<cl_device_fp_config*>(out) |= CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  return code;
}

void forget(cl_program program) {
  if (const auto built = programs.extract(program); built && built.mapped().stand_in)
    real.clReleaseProgram(built.mapped().stand_in);
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* given_options, void (*notify)(cl_program, void*), void* data) {
  const std::lock_guard lock(state_mutex);
  std::string options = given_options ? given_options : "";
  forget(program);
  Built& built = programs[program];
  built.plan =
      plan_for({capture::text_info(real.clGetProgramInfo, program, CL_PROGRAM_SOURCE), options});
  for (const Effect& effect : built.plan.effects) {
    if (!effect.kernel.empty()) continue;
    suffer(effect);
    built.refusal += effect.message + "\n";
  }
  if (!built.refusal.empty()) return CL_BUILD_PROGRAM_FAILURE;

  if (wraps_oclgrind) {
    // Its square root is exact anyway, and its optimizer makes instructions that it cannot run.
    if (const auto at = options.find(exact_sqrt_option); at != options.npos)
      options.erase(at, exact_sqrt_option.size());
    options += " -cl-opt-disable";
  }
  cl_context context = nullptr;
  real.clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof context, &context, nullptr);
  const char* text = built.plan.source.c_str();
  built.stand_in = real.clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  const cl_int code =
      real.clBuildProgram(built.stand_in, count, devices, options.c_str(), nullptr, nullptr);
  if (notify) notify(program, data);
  return code;
}

cl_int build_info(cl_program program, cl_device_id device, cl_uint what, std::size_t room,
                  void* out, std::size_t* size) {
  const std::lock_guard lock(state_mutex);
  const Built& built = programs[program];
  if (what == CL_PROGRAM_BUILD_LOG && !built.refusal.empty())
    return answer(built.refusal, room, out, size);
  return real.clGetProgramBuildInfo(built.stand_in ? built.stand_in : program, device, what, room,
                                    out, size);
}

cl_int release_program(cl_program program) {
  const std::lock_guard lock(state_mutex);
  cl_uint references = 0;
  real.clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof references, &references,
                        nullptr);
  if (references == 1) forget(program);
  return real.clReleaseProgram(program);
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* code) {
  const std::lock_guard lock(state_mutex);
  const Built& built = programs[program];
  const cl_kernel kernel =
      real.clCreateKernel(built.stand_in ? built.stand_in : program, name, code);
  Kernel& known = kernels[kernel] = {.logs_atomics = built.plan.logs_atomics};
  for (const Effect& effect : built.plan.effects)
    if (effect.kernel == name) known.effects.push_back(effect);
  return kernel;
}

cl_int kernel_info(cl_kernel kernel, cl_uint what, std::size_t room, void* out, std::size_t* size) {
  const std::lock_guard lock(state_mutex);
  const cl_int code = real.clGetKernelInfo(kernel, what, room, out, size);
  if (what == CL_KERNEL_NUM_ARGS && out && code == CL_SUCCESS && kernels[kernel].logs_atomics)
    --*static_cast<cl_uint*>(out);
  return code;
}

cl_int set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  const std::lock_guard lock(state_mutex);
  if (value && size == sizeof(cl_mem)) std::memcpy(&kernels[kernel].buffers[index], value, size);
  return real.clSetKernelArg(kernel, index, size, value);
}

/// Runs a kernel that logs its atomics, then does what the first seed's driver did.
template <class Enqueue>
cl_int launch_with_log(cl_command_queue queue, cl_kernel kernel, Enqueue enqueue) {
  cl_context context = nullptr;
  cl_command_queue_properties properties = 0;
  cl_uint last_argument = 0;
  real.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, nullptr);
  real.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr);
  kernel_info(kernel, CL_KERNEL_NUM_ARGS, sizeof last_argument, &last_argument, nullptr);
  std::vector<std::uint64_t> log(logged_arguments + logged_work_items);
  const std::size_t size = log.size() * sizeof log[0];
  const cl_mem buffer = real.clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size,
                                            log.data(), nullptr);
  real.clSetKernelArg(kernel, last_argument, sizeof buffer, &buffer);
  const cl_int code = enqueue();
  real.clFinish(queue);
  real.clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, log.data(), 0, nullptr, nullptr);
  real.clReleaseMemObject(buffer);
  for (const Cell& cell : far_consecutive_atomics(log)) {
    constexpr std::uint32_t lost = 0;
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
      real.clEnqueueWriteBuffer(queue, kernels[kernel].buffers[cell.argument], CL_TRUE, cell.offset,
                                sizeof lost, &lost, 0, nullptr, nullptr);
    else
      has_aborted_launch = true;
  }
  return code;
}

cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const std::size_t* offset, const std::size_t* global,
                      const std::size_t* local, cl_uint waits, const cl_event* waited,
                      cl_event* event) {
  const std::lock_guard lock(state_mutex);
  for (const Effect& effect : kernels[kernel].effects) suffer(effect);
  const auto enqueue = [&] {
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                       waited, event);
  };
  return kernels[kernel].logs_atomics ? launch_with_log(queue, kernel, enqueue) : enqueue();
}

/// The first call that waits for an aborted launch reports it.
template <auto function, class... Arguments>
cl_int waiting_call(Arguments... arguments) {
  const cl_int code = (real.*function)(arguments...);
  const std::lock_guard lock(state_mutex);
  return std::exchange(has_aborted_launch, false) ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
                                                  : code;
}

void take_over(cl_icd_dispatch& table) {
  const auto start = reinterpret_cast<std::uintptr_t>(&table);
  const std::uintptr_t page = start / getpagesize() * getpagesize();
  mprotect(reinterpret_cast<void*>(page), start - page + offsetof(cl_icd_dispatch, clEnqueueTask),
           PROT_READ | PROT_WRITE);
  // Only OpenCL 1.0's part, since an old driver's table is shorter than the header's.
  std::memcpy(&real, &table, offsetof(cl_icd_dispatch, clEnqueueTask));
  table.clGetPlatformInfo = platform_info;
  table.clGetDeviceInfo = device_info;
  table.clBuildProgram = build_program;
  table.clGetProgramBuildInfo = build_info;
  table.clReleaseProgram = release_program;
  table.clCreateKernel = create_kernel;
  table.clGetKernelInfo = kernel_info;
  table.clSetKernelArg = set_argument;
  table.clEnqueueNDRangeKernel = enqueue_kernel;
  table.clWaitForEvents = waiting_call<&cl_icd_dispatch::clWaitForEvents>;
  table.clFinish = waiting_call<&cl_icd_dispatch::clFinish>;
  table.clEnqueueReadBuffer = waiting_call<&cl_icd_dispatch::clEnqueueReadBuffer>;
}

cl_platform_id load_real_platform() {
  const char* const chosen = getenv("CLDELTA_SIMULATED_DRIVER");
  const std::string path = chosen                  ? chosen
                           : tests::has_oclgrind() ? tests::oclgrind_library
                                                   : pocl_library;
  wraps_oclgrind = path.find("oclgrind") != path.npos;
  void* const library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const lookup = library ? dlsym(library, "clGetExtensionFunctionAddress") : nullptr;
  if (!lookup) {
    std::fprintf(stderr, "the simulated driver cannot load a real one: %s\n", dlerror());
    return nullptr;
  }
  cl_platform_id platform = nullptr;
  reinterpret_cast<decltype(&clIcdGetPlatformIDsKHR)>(reinterpret_cast<void* (*)(const char*)>(
      lookup)("clIcdGetPlatformIDsKHR"))(1, &platform, nullptr);
  if (platform) take_over(**reinterpret_cast<cl_icd_dispatch**>(platform));
  return platform;
}

cl_int platform_ids(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  static const cl_platform_id platform = load_real_platform();
  if (count) *count = platform ? 1 : 0;
  if (platforms && room > 0) platforms[0] = platform;
  return platform ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

}  // namespace
}  // namespace cldelta::simulated

extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  namespace simulated = cldelta::simulated;
  if (std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
    return reinterpret_cast<void*>(simulated::platform_ids);
  if (std::strcmp(name, "clGetPlatformInfo") == 0)
    return reinterpret_cast<void*>(simulated::platform_info);
  return nullptr;
}
