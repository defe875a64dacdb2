#include "interop/c_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "case/features.h"
#include "interop/host_program.h"
#include "lang/build_options.h"
#include "oracle/limits.h"

namespace cldelta::interop {
namespace {

/// What the embedded profile promises of local and constant memory.
constexpr std::uint64_t least_memory_bytes = 1024;

bool needs_opencl_c_1_2(const cases::Case& test) {
  if (const unsigned version = lang::parse_build_options(test.options).language_version)
    return version == 120;
  return !test.rejection &&
         std::ranges::count(cases::shortfall_of({.opencl_version = 110}, test).features,
                            "OpenCL C 1.2") > 0;
}

std::string c_limit_check(std::string_view name, std::string_view query, std::uint64_t needed) {
  return fmt::format(
      "  cl_ulong {0}_bytes = 0;\n"
      "  clGetDeviceInfo(device, {1}, sizeof {0}_bytes, &{0}_bytes, NULL);\n"
      "  if ({0}_bytes < {2}) return puts(\"SKIPPED: the device has too little {0} memory\"), "
      "CANNOT_RUN;\n",
      name, query, needed);
}

}  // namespace

using lang::Scalar;

std::string c_number(Scalar scalar, std::uint64_t bits) {
  if (scalar == Scalar::i64 && bits == std::uint64_t{1} << 63) return "CL_LONG_MIN";
  if (lang::is_integer(scalar))
    return cases::format_scalar(scalar, bits) + (scalar == Scalar::u64 && bits >> 63 ? "u" : "");
  const double value = cases::float_value(scalar, bits);
  if (!std::isfinite(value))
    return std::isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY";
  return cases::format_scalar(scalar, bits) + (scalar == Scalar::f64 ? "" : "f");
}

std::string c_items(const PlainArray& array) {
  std::vector<std::string> items;
  for (const std::uint64_t bits : array.values)
    items.push_back(array.is_raw ? fmt::format("{:#x}", bits) : c_number(array.scalar, bits));
  return wrapped_list(items, "    ");
}

std::string c_list(const std::vector<std::uint64_t>& sizes) {
  std::vector<std::string> items;
  for (const std::uint64_t size : sizes) items.push_back(std::to_string(size));
  return wrapped_list(items, "    ");
}

std::string c_sizes(const cases::Step& step) {
  std::string text = fmt::format("global[] = {{{}}}", c_list(step.global));
  if (!step.local.empty()) text += fmt::format(", local[] = {{{}}}", c_list(step.local));
  if (!step.offset.empty()) text += fmt::format(", offset[] = {{{}}}", c_list(step.offset));
  return text;
}

std::string c_queue(const cases::Step& step) {
  return step.out_of_order ? "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" : "0";
}

std::string c_needs(const cases::Case& test) {
  std::string text;
  if (needs_opencl_c_1_2(test))
    text =
        "  char language[256] = \"\";\n"
        "  clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_VERSION, sizeof language, language, NULL);\n"
        "  if (strcmp(language, \"OpenCL C 1.2\") < 0) return puts(\"SKIPPED: the device lacks "
        "OpenCL C 1.2\"), CANNOT_RUN;\n";
  if (test.rejection) return text;
  const oracle::MemoryNeeds needs = oracle::memory_needs_of(test);
  if (needs.local > least_memory_bytes)
    text += c_limit_check("local", "CL_DEVICE_LOCAL_MEM_SIZE", needs.local);
  if (needs.constant > least_memory_bytes)
    text += c_limit_check("constant", "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", needs.constant);
  return text;
}

std::string c_group_check(const cases::Step& step) {
  // A GPU that lacks the registers for a large group says CL_OUT_OF_RESOURCES, as it does for a
  // fault.
  constexpr std::uint64_t small_group = 64;
  if (step.local.empty() || launch::work_items(step.local) <= small_group) return "";
  return fmt::format(
      "  size_t largest_group = 0;\n"
      "  clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest_group, "
      "&largest_group, NULL);\n"
      "  if (largest_group < {}) check(CL_INVALID_WORK_GROUP_SIZE, \"the size of a "
      "work-group\");\n",
      launch::work_items(step.local));
}

std::string c_limit_errors(const cases::Case& test) {
  std::vector<std::string> errors = {"CL_COMPILER_NOT_AVAILABLE"};
  const auto add = [&](bool applies, std::initializer_list<const char*> names) {
    for (const char* name : names)
      if (applies && std::ranges::count(errors, name) == 0) errors.emplace_back(name);
  };
  add(!test.options.empty(), {"CL_INVALID_BUILD_OPTIONS"});
  for (const cases::NamedBuffer& buffer : test.buffers) {
    add(buffer.bytes().size() > least_memory_bytes,
        {"CL_OUT_OF_HOST_MEMORY", "CL_INVALID_BUFFER_SIZE", "CL_MEM_OBJECT_ALLOCATION_FAILURE"});
    add(buffer.image(), {"CL_IMAGE_FORMAT_NOT_SUPPORTED", "CL_INVALID_IMAGE_SIZE"});
  }
  for (const cases::Step& step : test.steps) {
    add(!step.local.empty(), {"CL_INVALID_WORK_GROUP_SIZE", "CL_INVALID_WORK_ITEM_SIZE"});
    add(step.out_of_order, {"CL_INVALID_QUEUE_PROPERTIES"});
    for (const cases::Argument& argument : step.arguments)
      add(std::holds_alternative<cases::SharedBuffer>(argument),
          {"CL_MISALIGNED_SUB_BUFFER_OFFSET"});
  }
  return fmt::format("error == {}", fmt::join(errors, " || error == "));
}

}  // namespace cldelta::interop
