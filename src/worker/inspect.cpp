#include "worker/inspect.h"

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
      .non_uniform_work_groups = narrow(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != 0};
  for (const cl_name_version& language :
       query_list<cl_name_version>(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_ALL_VERSIONS))
    limits.language_versions.push_back(100 * CL_VERSION_MAJOR(language.version) +
                                       10 * CL_VERSION_MINOR(language.version));
  return limits;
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
  return report;
}

}  // namespace cldelta::worker
