#include "generator/dialect.h"

#include <algorithm>

#include "case/features.h"
#include "generator/feature_names.h"
#include "lang/build_options.h"

namespace cldelta::generator {
namespace {

/// The oldest version of OpenCL C in which compilers declare what the extension or feature brings.
unsigned first_version_with(std::string_view name) {
  const auto mentions = [&](std::string_view part) { return name.find(part) != name.npos; };
  if (mentions("integer_dot_product") || name.starts_with("__opencl_c_ext_")) return 300;
  const bool is_feature = name.starts_with("__opencl_c_") && name != "__opencl_c_int64";
  return is_feature || mentions("subgroup") || name == "cl_khr_depth_images" ? 200 : 100;
}

}  // namespace

lang::Target target_under(std::string_view options, lang::Target target) {
  const lang::BuildOptions build = lang::parse_build_options(options);
  target.language_version =
      build.language_version ? build.language_version : std::min(target.language_version, 120U);
  std::erase_if(target.extensions, [&](const std::string& name) {
    // With that option, no literal is a double.
    return target.language_version < first_version_with(name) ||
           (build.single_precision_constant && name == "cl_khr_fp64");
  });
  return target;
}

std::string later_version_option(const lang::Target& device) {
  if (device.opencl_version >= 300) return "-cl-std=CL3.0";
  // A device of OpenCL 2.x has this feature if it has OpenCL C 2.0.
  return device.has("__opencl_c_generic_address_space") ? "-cl-std=CL2.0" : "";
}

bool sets_only_version(std::string_view options) {
  return options.empty() || (options.starts_with("-cl-std=") && options.find(' ') == options.npos);
}

bool has_generic_pointers(const lang::Target& target) {
  return target.language_version == 200 ||
         (target.language_version > 200 && target.has("__opencl_c_generic_address_space"));
}

Features features_lacked_by(const lang::Target& target) {
  Features lacked;
  const auto require = [&](bool is_met, std::initializer_list<Feature> features) {
    if (!is_met) lacked.insert(lacked.end(), features);
  };
  const unsigned version = target.language_version;
  const auto has_later = [&](std::string_view name) { return version >= 200 && target.has(name); };
  require(target.has("cl_khr_fp64"), {"double"});
  require(!target.embedded_profile || target.has("cles_khr_int64"), {"long", "ulong"});
  require(target.images, {"image", "sampler"});
  require(version >= 110 || target.has("cl_khr_byte_addressable_store"),
          {"char", "uchar", "short", "ushort", "half"});
  require(version >= 110, {"vector3", "offset", "async_work_group_strided_copy"});
  require(version >= 120, {"printf"});
  require(version >= 200,
          {"atomic-object", "uneven-groups", "work_group_barrier", "atomic_work_item_fence"});
  require(has_generic_pointers(target), {"generic", "address-space"});
  require(has_later("__opencl_c_program_scope_global_variables"), {"program-scope"});
  const bool has_work_group_functions = has_later("__opencl_c_work_group_collective_functions");
  const bool has_sub_groups = has_later("__opencl_c_subgroups") || has_later("cl_khr_subgroups");
  require(has_work_group_functions, {"work-group-function"});
  require(has_sub_groups, {"sub-group"});
  require(has_work_group_functions || has_sub_groups, {"collective"});
  return lacked;
}

bool needs_later_version(const Feature& feature) {
  constexpr std::string_view names[] = {
      "later-version", "atomic-object", "collective",          "sub-group",    "generic",
      "address-space", "program-scope", "work-group-function", "uneven-groups"};
  if (std::ranges::count(names, feature.name) > 0) return true;
  const lang::Builtin* builtin = builtin_named(feature.name);
  return builtin && (builtin->since_version >= 200 || builtin->uses_sub_groups ||
                     builtin->name.starts_with("dot_"));
}

lang::Target target_offering(const Features& wanted, lang::Target target) {
  const lang::Target richest = cases::with_every_feature(target, {});
  for (const Feature& feature : wanted) {
    const lang::Builtin* builtin = builtin_named(feature.name);
    const bool is_image = builtin && builtin->family == lang::Family::image;
    target.images |= is_image || feature == "image" || feature == "sampler";
    if (feature == "half" || feature.operand == Scalar::f16 ||
        (is_image && builtin->scalar == Scalar::f16))
      target.extensions.emplace_back("cl_khr_fp16");
    // The option needs a later OpenCL, and no later OpenCL C.
    if (feature == "debug-info") target.opencl_version = richest.opencl_version;
    if (!needs_later_version(feature) && (!builtin || !signatures_of(*builtin, target).empty()))
      continue;
    target.opencl_version = richest.opencl_version;
    for (const std::string& name : richest.extensions)
      if (name != "cl_khr_fp16" && !target.has(name)) target.extensions.push_back(name);
  }
  return target;
}

}  // namespace cldelta::generator
