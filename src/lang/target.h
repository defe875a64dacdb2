#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::lang {

/// What about a device can change how a kernel parses and which results are allowed. The default
/// is a 64-bit OpenCL C 1.2 device with doubles and every atomics extension.
struct Target {
  unsigned opencl_version = 120;    ///< Of the device: __OPENCL_VERSION__.
  unsigned language_version = 120;  ///< Of OpenCL C, when the options have no -cl-std.
  unsigned address_bits = 64;
  bool embedded_profile = false;
  bool images = true;
  bool float_denormals = true;                ///< CL_FP_DENORM, for single precision.
  bool correctly_rounded_divide_sqrt = true;  ///< Whether the option that asks for it is accepted.
  bool half_denormals = false;                ///< CL_FP_DENORM, for half precision.
  bool half_rounds_to_nearest = true;         ///< Otherwise toward zero.
  /// Extensions, and OpenCL C 3.0 features such as __opencl_c_generic_address_space.
  std::vector<std::string> extensions = {
      "cl_khr_byte_addressable_store",    "cl_khr_fp64",
      "cl_khr_global_int32_base_atomics", "cl_khr_global_int32_extended_atomics",
      "cl_khr_int64_base_atomics",        "cl_khr_int64_extended_atomics",
      "cl_khr_local_int32_base_atomics",  "cl_khr_local_int32_extended_atomics"};
  std::vector<std::string> macros;  ///< The vendor's own, as NAME or NAME=VALUE.

  bool has(std::string_view extension) const {
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
  }
  bool operator==(const Target&) const = default;
};

}  // namespace cldelta::lang
