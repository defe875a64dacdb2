#include "device/describe.h"

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "family/family.h"

namespace cldelta::device {
namespace {

bool is_software(const std::string& name) {
  return std::ranges::any_of(family::all(), [&](const family::Family& family) {
    return family.recognition.software_devices.found_in_any_case(name);
  });
}

Type type_of(const launch::DeviceReport& report) {
  constexpr std::uint64_t cpu = 2, gpu = 4, accelerator = 8;
  if (report.is_shim) return Type::compiler;
  // Oclgrind claims every type, and Mesa's software device may claim to be a GPU.
  if ((report.type & cpu) || is_software(report.name)) return Type::cpu;
  if (report.type & gpu) return Type::gpu;
  return report.type & accelerator ? Type::accelerator : Type::other;
}

/// 120 for "OpenCL C 1.2 PoCL".
unsigned version_in(const std::string& text) {
  unsigned major = 1, minor = 0;
  std::sscanf(text.c_str(), "%*[^0-9]%u.%u", &major, &minor);
  return 100 * major + 10 * minor;
}

/// OpenCL 2.x has no query for the features of OpenCL C 2.0, which OpenCL C 3.0 made optional.
std::string implied_features(const launch::DeviceReport& report) {
  if (version_in(report.version) / 100 != 2 || version_in(report.language_version) < 200) return {};
  const auto has = [&](const std::string& extension) {
    return (" " + report.extensions + " ").find(" " + extension + " ") != std::string::npos;
  };
  std::string features =
      " __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst"
      " __opencl_c_atomic_scope_all_devices __opencl_c_atomic_scope_device"
      " __opencl_c_device_enqueue __opencl_c_generic_address_space __opencl_c_pipes"
      " __opencl_c_program_scope_global_variables __opencl_c_work_group_collective_functions";
  if (report.limits.image_width != 0) features += " __opencl_c_images __opencl_c_read_write_images";
  if (has("cl_khr_3d_image_writes")) features += " __opencl_c_3d_image_writes";
  if (has("cl_khr_fp64")) features += " __opencl_c_fp64";
  if (has("cl_khr_subgroups")) features += " __opencl_c_subgroups";
  if (report.profile != "EMBEDDED_PROFILE" || has("cles_khr_int64"))
    features += " __opencl_c_int64";
  return features;
}

lang::Target target_of(const launch::DeviceReport& report) {
  lang::Target target{.opencl_version = version_in(report.version),
                      .language_version = std::min(version_in(report.language_version), 120u),
                      .address_bits = report.address_bits,
                      .embedded_profile = report.profile == "EMBEDDED_PROFILE",
                      .images = report.limits.image_width != 0,
                      .float_denormals = report.float_denormals,
                      .correctly_rounded_divide_sqrt = report.correctly_rounded_divide_sqrt,
                      .half_denormals = report.half_denormals,
                      .half_rounds_to_nearest = report.half_rounds_to_nearest,
                      .extensions = {}};
  std::istringstream words(report.extensions + implied_features(report));
  for (std::string word; words >> word;)
    if (!target.has(word)) target.extensions.push_back(word);
  std::sort(target.extensions.begin(), target.extensions.end());
  return target;
}

}  // namespace

std::string_view name_of(Type type) {
  constexpr std::string_view names[] = {"cpu", "gpu", "accelerator", "other", "compiler"};
  return names[static_cast<unsigned>(type)];
}

Device describe_device(const launch::DeviceReport& report) {
  Device device{.family = family::id_of_platform(report.platform),
                .name = report.name,
                .platform = report.platform,
                .vendor = report.vendor,
                .type = type_of(report),
                .driver_version = report.driver_version,
                .platform_version = report.platform_version,
                .target = target_of(report),
                .limits = report.limits,
                .il_versions = report.il_versions};
  device.simulated = family::with_id(device.family).is_simulated;
  if (device.type == Type::cpu) {
    device.instruction_set = family::instruction_set_of(report.cpu_flags);
    const std::string set(name_of(device.instruction_set));
    device.cpu = report.cpu_name + (set.empty() ? "" : " (" + set + ")");
  }
  if (!report.little_endian) device.problem = "it is big-endian";
  // OpenCL 2.x requires these, and so has no query for them.
  device.limits.non_uniform_work_groups |=
      device.target.opencl_version / 100 == 2 && version_in(report.language_version) >= 200;
  // Before OpenCL 3.0, a device takes every version up to its own.
  if (device.limits.language_versions.empty())
    for (const unsigned version : {100, 110, 120, 200})
      if (version <= version_in(report.language_version))
        device.limits.language_versions.push_back(version);
  return device;
}

}  // namespace cldelta::device
