#include "capture/device_facts.h"

#include <CL/cl_ext.h>

#include "launch/sub_groups.h"

namespace cldelta::capture {

// A layer that checks calls would report a query that the device is too old for.
DeviceFacts facts_of(cl_device_id device) {
  const auto text = [&](cl_device_info what) {
    return text_info(next.clGetDeviceInfo, device, what);
  };
  const auto has_config = [&](cl_device_info what, cl_device_fp_config bit) {
    return (info<cl_device_fp_config>(next.clGetDeviceInfo, device, what) & bit) != 0;
  };
  DeviceFacts facts{
      .platform = text_info(next.clGetPlatformInfo,
                            info<cl_platform_id>(next.clGetDeviceInfo, device, CL_DEVICE_PLATFORM),
                            CL_PLATFORM_NAME),
      .name = text(CL_DEVICE_NAME),
      .driver_version = text(CL_DRIVER_VERSION),
      .version = text(CL_DEVICE_VERSION),
      .language_version = text(CL_DEVICE_OPENCL_C_VERSION),
      .profile = text(CL_DEVICE_PROFILE),
      .extensions = text(CL_DEVICE_EXTENSIONS),
      .address_bits = info<cl_uint>(next.clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS),
      .images = info<cl_bool>(next.clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT) != 0,
      .float_denormals = has_config(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_DENORM),
      .correctly_rounded_divide_sqrt =
          has_config(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)};
  if (facts.extensions.find("cl_khr_fp16") != std::string::npos) {
    facts.half_denormals = has_config(CL_DEVICE_HALF_FP_CONFIG, CL_FP_DENORM);
    facts.half_rounds_to_nearest = has_config(CL_DEVICE_HALF_FP_CONFIG, CL_FP_ROUND_TO_NEAREST);
  }
  if (facts.version >= "OpenCL 3")
    for (const cl_name_version& feature :
         list_info<cl_name_version>(next.clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES))
      facts.extensions.append(" ").append(feature.name);
  return facts;
}

std::optional<launch::SubGroups> sub_groups_of(cl_kernel kernel, cl_device_id device,
                                               const std::vector<std::uint64_t>& local) {
  if (local.empty() || text_info(next.clGetDeviceInfo, device, CL_DEVICE_VERSION) < "OpenCL 2.1" ||
      info<cl_uint>(next.clGetDeviceInfo, device, CL_DEVICE_MAX_NUM_SUB_GROUPS) == 0)
    return std::nullopt;
  const auto ask = [&](const std::vector<std::uint64_t>& group) {
    const std::vector<std::size_t> sizes(group.begin(), group.end());
    const auto answer_to = [&](cl_uint question) {
      std::size_t answer = 0;
      next.clGetKernelSubGroupInfo(kernel, device, question, sizes.size() * sizeof sizes[0],
                                   sizes.data(), sizeof answer, &answer, nullptr);
      return answer;
    };
    return launch::SubGroupAnswer{answer_to(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE),
                                  answer_to(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE)};
  };
  return launch::layout_of(ask(local), local, ask);
}

launch::Bytes run_probe(const Probe& probe, cl_command_queue queue, cl_device_id device) {
  const auto context = info<cl_context>(next.clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
  const char* source = probe.source.c_str();
  launch::Bytes bytes(probe.bytes);
  const cl_program program = next.clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  const bool is_built = program && next.clBuildProgram(program, 1, &device, probe.options.c_str(),
                                                       nullptr, nullptr) == CL_SUCCESS;
  const cl_kernel kernel = is_built ? next.clCreateKernel(program, "probe", nullptr) : nullptr;
  const cl_mem buffer =
      next.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data(), nullptr);
  cl_event ran = nullptr;
  const bool has_run = kernel && buffer &&
                       next.clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer) == CL_SUCCESS &&
                       next.clEnqueueTask(queue, kernel, 0, nullptr, &ran) == CL_SUCCESS &&
                       next.clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes.size(),
                                                bytes.data(), 1, &ran, nullptr) == CL_SUCCESS;
  if (ran) next.clReleaseEvent(ran);
  if (buffer) next.clReleaseMemObject(buffer);
  if (kernel) next.clReleaseKernel(kernel);
  if (program) next.clReleaseProgram(program);
  return has_run ? bytes : launch::Bytes();
}

}  // namespace cldelta::capture
