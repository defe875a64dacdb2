#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cldelta::lang {

/// What a clBuildProgram option string asks for, with the options that others imply filled in.
struct BuildOptions {
  unsigned language_version = 0;  ///< From -cl-std: 120, 200, 300, 310; 0 without it.
  bool is_cxx = false;  ///< C++ for OpenCL, whose `language_version` is that of the C it extends.
  std::vector<std::string> defines;  ///< NAME or NAME=VALUE.
  std::vector<std::string> include_folders;
  bool opt_disable = false;
  bool single_precision_constant = false;
  bool denorms_are_zero = false;
  bool correctly_rounded_divide_sqrt = false;
  bool mad_enable = false;
  bool no_signed_zeros = false;
  bool unsafe_math = false;
  bool finite_math_only = false;
  bool fast_relaxed_math = false;
  bool uniform_work_group_size = false;
  bool debug_info = false;
  /// Of the options that OpenCL 1.0 lacks, the one that came last.
  struct {
    std::string option;
    unsigned opencl_version = 0;
  } newest;
  /// Options that the specification does not define: a vendor's own, of unknown effect.
  std::vector<std::string> unknown;
};

BuildOptions parse_build_options(std::string_view options);

/// The words of an option string. Double quotes hold a word together, and stay in it.
std::vector<std::string> split_options(std::string_view options);

/// The options less each -I.
std::string without_include_folders(std::string_view options);

}  // namespace cldelta::lang
