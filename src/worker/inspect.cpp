#include "worker/inspect.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>

#include "launch/sub_groups.h"

#include "worker/machine.h"

namespace cldelta::worker {
namespace {

launch::Limits limits_of(cl_device_id device) {
  const auto size = [&](cl_device_info what) {
    return query<std::size_t>(clGetDeviceInfo, device, what);
  };
  const auto wide = [&](cl_device_info what) {
    return query<cl_ulong>(clGetDeviceInfo, device, what);
  };
  const auto narrow = [&](cl_device_info what) {
    return query<cl_uint>(clGetDeviceInfo, device, what);
  };
  const auto item_sizes =
      query_list<std::size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  const bool images = narrow(CL_DEVICE_IMAGE_SUPPORT) != 0;
  launch::Limits limits{
      .work_group_size = size(CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .work_item_sizes = {item_sizes.begin(), item_sizes.end()},
      .local_memory = wide(CL_DEVICE_LOCAL_MEM_SIZE),
      .global_memory = wide(CL_DEVICE_GLOBAL_MEM_SIZE),
      .allocation = wide(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .constant_buffer = wide(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
      .constant_arguments = narrow(CL_DEVICE_MAX_CONSTANT_ARGS),
      .parameter_bytes = size(CL_DEVICE_MAX_PARAMETER_SIZE),
      .sub_buffer_alignment = narrow(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8,
      .image_width = images ? size(CL_DEVICE_IMAGE2D_MAX_WIDTH) : 0,
      .image_height = images ? size(CL_DEVICE_IMAGE2D_MAX_HEIGHT) : 0,
      .out_of_order_queues =
          (wide(CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
      .non_uniform_work_groups = narrow(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != 0,
      .image3d_width = size(CL_DEVICE_IMAGE3D_MAX_WIDTH),
      .image3d_height = size(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
      .image3d_depth = size(CL_DEVICE_IMAGE3D_MAX_DEPTH),
      .image_buffer_pixels = size(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE),
      .image_layers = size(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE),
      .read_images = narrow(CL_DEVICE_MAX_READ_IMAGE_ARGS),
      .write_images = narrow(CL_DEVICE_MAX_WRITE_IMAGE_ARGS),
      .read_write_images = narrow(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS),
      .samplers = narrow(CL_DEVICE_MAX_SAMPLERS),
      .printf_buffer = size(CL_DEVICE_PRINTF_BUFFER_SIZE)};
  for (const cl_name_version& language :
       query_list<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_ALL_VERSIONS))
    limits.language_versions.push_back(100 * CL_VERSION_MAJOR(language.version) +
                                       10 * CL_VERSION_MINOR(language.version));
  return limits;
}

using SubGroupQuery = cl_int(CL_API_CALL*)(cl_kernel, cl_device_id, cl_uint, std::size_t,
                                           const void*, std::size_t, void*, std::size_t*);

/// Null for a device without sub-groups, whose driver may crash at the call.
SubGroupQuery sub_group_query_of(cl_device_id device) {
  if (query<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_NUM_SUB_GROUPS) != 0)
    if (void* const core = dlsym(RTLD_DEFAULT, "clGetKernelSubGroupInfo"))
      return reinterpret_cast<SubGroupQuery>(core);
  const std::string extensions = query_text(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
  if (extensions.find("cl_khr_subgroups") == extensions.npos &&
      extensions.find("cl_intel_subgroups") == extensions.npos)
    return nullptr;
  return reinterpret_cast<SubGroupQuery>(clGetExtensionFunctionAddressForPlatform(
      query<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM),
      "clGetKernelSubGroupInfoKHR"));
}

}  // namespace

std::vector<cl_device_id> find_devices() {
  cl_uint count = 0;
  check("clGetPlatformIDs", clGetPlatformIDs(0, nullptr, &count));
  std::vector<cl_platform_id> platforms(count);
  check("clGetPlatformIDs", clGetPlatformIDs(count, platforms.data(), nullptr));
  std::vector<cl_device_id> devices;
  for (const cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS ||
        count == 0)
      continue;
    devices.resize(devices.size() + count);
    check("clGetDeviceIDs", clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count,
                                           &devices[devices.size() - count], nullptr));
  }
  return devices;
}

launch::DeviceReport inspect(cl_device_id device) {
  const auto text = [&](cl_device_info what) { return query_text(clGetDeviceInfo, device, what); };
  const auto platform = query<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  const auto floats =
      query<cl_device_fp_config>(clGetDeviceInfo, device, CL_DEVICE_SINGLE_FP_CONFIG);
  launch::DeviceReport report{
      .platform = query_text(clGetPlatformInfo, platform, CL_PLATFORM_NAME),
      .platform_version = query_text(clGetPlatformInfo, platform, CL_PLATFORM_VERSION),
      .name = text(CL_DEVICE_NAME),
      .vendor = text(CL_DEVICE_VENDOR),
      .version = text(CL_DEVICE_VERSION),
      .language_version = text(CL_DEVICE_OPENCL_C_VERSION),
      .driver_version = text(CL_DRIVER_VERSION),
      .profile = text(CL_DEVICE_PROFILE),
      .extensions = text(CL_DEVICE_EXTENSIONS),
      .type = query<cl_device_type>(clGetDeviceInfo, device, CL_DEVICE_TYPE),
      .address_bits = query<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS),
      .little_endian = query<cl_bool>(clGetDeviceInfo, device, CL_DEVICE_ENDIAN_LITTLE) != 0,
      .float_denormals = (floats & CL_FP_DENORM) != 0,
      .correctly_rounded_divide_sqrt = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
      .limits = limits_of(device)};
  for (const cl_name_version& feature :
       query_list<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES))
    report.extensions.append(" ").append(feature.name);
  if (const auto halves =
          query<cl_device_fp_config>(clGetDeviceInfo, device, CL_DEVICE_HALF_FP_CONFIG)) {
    report.half_denormals = (halves & CL_FP_DENORM) != 0;
    report.half_rounds_to_nearest = (halves & CL_FP_ROUND_TO_NEAREST) != 0;
  }
  report.il_versions = text(CL_DEVICE_IL_VERSION);
  const char* const preloaded = getenv("LD_PRELOAD");
  report.is_shim = preloaded && std::strstr(preloaded, "drm_shim");
  report.cpu_name = cpu_fact("model name");
  report.cpu_flags = cpu_fact("flags");
  return report;
}

void inspect(cl_kernel kernel, cl_device_id device, const std::vector<std::uint64_t>& local,
             launch::Outcome& outcome) {
  outcome.kernel_work_group_size =
      query<std::size_t>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
  outcome.kernel_local_memory =
      query<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE);
  const SubGroupQuery function =
      launch::work_items(local) == 0 ? nullptr : sub_group_query_of(device);
  if (!function) return;
  const auto ask = [&](const std::vector<std::uint64_t>& group) {
    const std::vector<std::size_t> sizes(group.begin(), group.end());
    const auto answer_to = [&](cl_uint question) {
      return query<std::size_t>(function, kernel, device, question, sizes.size() * sizeof sizes[0],
                                sizes.data());
    };
    return launch::SubGroupAnswer{answer_to(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE),
                                  answer_to(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE)};
  };
  const launch::SubGroupAnswer answer = ask(local);
  outcome.max_sub_group_size = answer.max_size;
  outcome.sub_group_count = answer.count;
  outcome.sub_groups = launch::layout_of(answer, local, ask);
}

}  // namespace cldelta::worker
