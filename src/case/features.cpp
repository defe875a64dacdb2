#include "case/features.h"

#include "case/source.h"

namespace cldelta::cases {

std::vector<std::string> enabled_extensions(std::string_view source) {
  constexpr std::string_view opening = "EXTENSION";
  constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789_";
  std::vector<std::string> extensions;
  const auto take = [&](std::string_view characters) {
    const std::string_view taken = source.substr(0, source.find_first_not_of(characters));
    source.remove_prefix(taken.size());
    return taken;
  };
  for (std::size_t at; (at = source.find(opening)) != source.npos;) {
    source.remove_prefix(at + opening.size());
    take(" \t");
    const std::string_view name = take(name_characters);
    take(" \t:");
    if (name.starts_with("cl") && source.starts_with("enable")) extensions.emplace_back(name);
  }
  return extensions;
}

lang::Target with_every_feature(lang::Target target, const Case& test) {
  target.opencl_version = 300;
  target.images = true;
  std::vector<std::string> features = enabled_extensions(source_of(test));
  features.insert(features.end(),
                  {"cl_khr_fp64", "cl_khr_subgroups", "__opencl_c_subgroups", "__opencl_c_fp64",
                   "__opencl_c_int64", "__opencl_c_images", "__opencl_c_read_write_images",
                   "__opencl_c_generic_address_space", "__opencl_c_program_scope_global_variables",
                   "__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_order_seq_cst",
                   "__opencl_c_atomic_scope_device", "__opencl_c_atomic_scope_all_devices",
                   "__opencl_c_work_group_collective_functions"});
  for (std::string& feature : features)
    if (!target.has(feature)) target.extensions.push_back(std::move(feature));
  return target;
}

}  // namespace cldelta::cases
