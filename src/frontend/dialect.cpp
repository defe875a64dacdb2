#include "frontend/dialect.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "lang/build_options.h"
#include "lang/builtins.h"
#include "lang/printer.h"

namespace cldelta::frontend {
namespace {

constexpr std::pair<std::string_view, std::string_view> base_header[] = {
#include "base_header.inc"
};

// Clang refuses a set of OpenCL C 3.0 features that is inconsistent, and devices report such sets.
std::set<std::string> extensions_for(const lang::Target& target, unsigned version) {
  std::set<std::string> names(target.extensions.begin(), target.extensions.end());
  std::erase_if(names, [&](const std::string& name) {
    return !name.starts_with("cl") && (version < 300 || !name.starts_with("__opencl_c_"));
  });
  if (version < 300) return names;
  if (version >= 310)
    names.insert({"cl_khr_extended_bit_ops", "cl_khr_integer_dot_product",
                  "cl_khr_subgroup_extended_types", "cl_khr_subgroup_rotate",
                  "cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative",
                  "__opencl_c_subgroups", "__opencl_c_integer_dot_product_input_4x8bit",
                  "__opencl_c_integer_dot_product_input_4x8bit_packed"});
  const auto set = [&](const char* name, bool present) {
    if (present)
      names.insert(name);
    else
      names.erase(name);
  };
  set("__opencl_c_fp64", target.has("cl_khr_fp64"));
  set("__opencl_c_images", target.images);
  if (!target.images) {
    names.erase("cl_khr_3d_image_writes");
    names.erase("__opencl_c_read_write_images");
  }
  set("__opencl_c_3d_image_writes", names.contains("cl_khr_3d_image_writes"));
  if (!names.contains("__opencl_c_generic_address_space")) {
    names.erase("__opencl_c_pipes");
    names.erase("__opencl_c_device_enqueue");
  }
  if (!names.contains("__opencl_c_program_scope_global_variables"))
    names.erase("__opencl_c_device_enqueue");
  return names;
}

/// Clang reads OpenCL C 3.1 as 3.0 with the extensions that became core.
std::string standard_for(const lang::BuildOptions& build, unsigned version) {
  if (build.is_cxx) return version >= 300 ? "-cl-std=CLC++2021" : "-cl-std=CLC++";
  version = std::min(version, 300U);
  return fmt::format("-cl-std=CL{}.{}", version / 100, version / 10 % 10);
}

/// Extensions whose functions Clang does not declare, with how their names begin.
constexpr std::pair<std::string_view, std::string_view> undeclared_extensions[] = {
    {"cl_intel_subgroups", "intel_sub_group_"},
    {"cl_khr_work_group_uniform_arithmetic", "work_group_"}};

std::string declarations_of(std::string_view extension, lang::Target target) {
  target.language_version = 300;
  std::string text;
  for (const lang::Builtin& builtin : lang::all_builtins()) {
    if (builtin.overloads.empty() ||
        builtin.overloads.front().find(fmt::format("+{}", extension)) == std::string::npos)
      continue;
    for (const lang::Signature& signature : lang::signatures_of(builtin, target)) {
      std::string parameters;
      for (const lang::Type& type : signature.parameters)
        parameters += (parameters.empty() ? "" : ", ") + lang::print({}, type);
      text += fmt::format("{} __attribute__((overloadable)) {}({});\n",
                          lang::print({}, signature.result), builtin.name, parameters);
    }
  }
  return text;
}

}  // namespace

void declare_other_builtins(Dialect& dialect, std::string_view source, const lang::Target& target) {
  for (const auto& [extension, prefix] : undeclared_extensions) {
    // They are hundreds, so a source that cannot name one is spared them.
    if (!target.has(extension) || source.find(prefix) == source.npos) continue;
    const auto half_pragma = [&](std::string_view state) {
      return target.has("cl_khr_fp16")
                 ? fmt::format("#pragma OPENCL EXTENSION cl_khr_fp16 : {}\n", state)
                 : "";
    };
    dialect.prelude +=
        half_pragma("enable") + declarations_of(extension, target) + half_pragma("disable");
  }
}

Dialect dialect_for(std::string_view options, const lang::Target& target) {
  const lang::BuildOptions build = lang::parse_build_options(options);
  const unsigned version =
      build.language_version ? build.language_version : target.language_version;
  Dialect dialect{
      .arguments = {"-triple", target.address_bits == 32 ? "spir" : "spir64", "-x", "cl",
                    standard_for(build, version), "-fdeclare-opencl-builtins", "-nostdsysteminc",
                    "-nobuiltininc", "-disable-pragma-debug-crash", "-fno-spell-checking",
                    "-Wundef", "-pedantic", "-Werror=implicit-int", "-Werror=int-conversion",
                    "-ferror-limit", "1", "-include", prelude_path,
                    fmt::format("-D__OPENCL_VERSION__={}", target.opencl_version)},
      .address_bits = target.address_bits,
      .double_literals = target.has("cl_khr_fp64") && !build.single_precision_constant,
      .is_cxx = build.is_cxx};
  std::vector<std::string>& arguments = dialect.arguments;

  // Clang 15 only warns of this, and so do the drivers that are built on it.
  arguments.emplace_back("-Wno-error=incompatible-pointer-types");
  // These describe the parser, not the device.
  for (const char* name : {"__clang__", "__clang_major__", "__clang_minor__", "__llvm__", "__SPIR",
                           "__SPIR__", "__SPIR32__", "__SPIR64__", "__IMAGE_SUPPORT__"})
    arguments.push_back(fmt::format("-U{}", name));
  if (target.images) arguments.emplace_back("-D__IMAGE_SUPPORT__");
  if (target.embedded_profile) arguments.emplace_back("-D__EMBEDDED_PROFILE__");
  if (build.fast_relaxed_math) arguments.emplace_back("-cl-fast-relaxed-math");
  if (build.single_precision_constant) arguments.emplace_back("-cl-single-precision-constant");
  for (const auto* macros : {&target.macros, &build.defines})
    for (const std::string& macro : *macros) {
      arguments.insert(arguments.end(), {"-D", macro});
      dialect.given_macros.push_back(macro.substr(0, macro.find_first_of("=(")));
    }

  std::string enabled = "-cl-ext=-all";
  for (const std::string& name : extensions_for(target, version)) {
    enabled += ",+" + name;
    // Clang defines only the extensions that it knows.
    dialect.prelude += fmt::format("#ifndef {0}\n#define {0} 1\n#endif\n", name);
  }
  arguments.push_back(enabled);
  dialect.prelude += base_header[0].second;
  if (version >= 310)
    dialect.prelude +=
        "#undef __OPENCL_C_VERSION__\n#define __OPENCL_C_VERSION__ 310\n#define CL_VERSION_3_1 "
        "310\n";
  return dialect;
}

void keep_reinterpretations(Dialect& dialect) {
  constexpr std::string_view opening = "\n#define as_";
  std::string& text = dialect.prelude;
  for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
    const auto name = text.find("as_", at);
    const auto rest = text.find('(', name);
    text.replace(rest, text.find('\n', rest) - rest, " " + text.substr(name, rest - name));
  }
}

bool is_specified_macro(std::string_view name) {
  constexpr std::string_view prefixes[] = {"cl_",
                                           "cles_",
                                           "__opencl_c_",
                                           "CL_VERSION_",
                                           "__OPENCL_VERSION__",
                                           "__OPENCL_C_VERSION__",
                                           "__OPENCL_CPP_VERSION__",
                                           "__ENDIAN_LITTLE__",
                                           "__IMAGE_SUPPORT__",
                                           "__FAST_RELAXED_MATH__",
                                           "__EMBEDDED_PROFILE__",
                                           "__cplusplus",
                                           "__FILE__",
                                           "__LINE__"};
  return std::any_of(std::begin(prefixes), std::end(prefixes),
                     [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace cldelta::frontend
