#include "oracle/sub_group_probe.h"

#include <fmt/core.h>

#include <cstring>

#include "lang/build_options.h"
#include "oracle/features.h"

namespace cldelta::oracle {
namespace {

/// What the probe stores for each work-item.
struct ProbedPlace {
  std::uint32_t linear_id;
  std::uint32_t row_length;
  std::uint32_t sub_group;
  std::uint32_t id_in_sub_group;
};

constexpr const char* sub_group_probe_kernel = R"(
kernel void cldelta_probe(global uint *cldelta_out) {
  cldelta_out += 4 * ((get_global_id(2) * get_global_size(1) + get_global_id(1)) *
                      get_global_size(0) + get_global_id(0));
  cldelta_out[0] = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
                   get_local_id(0);
  cldelta_out[1] = get_local_size(0);
  cldelta_out[2] = get_sub_group_id();
  cldelta_out[3] = get_sub_group_local_id();
}
)";

/// Without the case's macros, which could change the probe's text.
std::string options_for_probe(const cases::Case& test) {
  std::string options;
  for (const std::string& word : lang::split_options(test.options))
    if (word.starts_with("-cl-")) options += (options.empty() ? "" : " ") + word;
  return options;
}

}  // namespace

device::Request sub_group_probe(const cases::Case& test, const device::Device& device) {
  std::string source;
  for (const char* extension : {"cl_khr_subgroups", "cl_intel_subgroups"})
    if (device.target.has(extension))
      source += fmt::format("#pragma OPENCL EXTENSION {} : enable\n", extension);
  if (const auto size = required_sub_group_size(test))
    source += fmt::format("__attribute__((intel_reqd_sub_group_size({})))", *size);
  launch::Launch launch{
      .kernel = "cldelta_probe", .global = test.launch().global, .local = test.launch().local};
  // One whole group, and in each dimension the smaller one that may follow the last.
  for (std::size_t d = 0; d < launch.local.size(); ++d)
    launch.global[d] = launch.local[d] + launch.global[d] % launch.local[d];
  launch.arguments = {launch::Buffer{launch::Bytes(sizeof(ProbedPlace) * work_items(launch))}};
  return {.source = source + sub_group_probe_kernel,
          .options = options_for_probe(test),
          .launches = {std::move(launch)}};
}

std::optional<std::string> read_sub_group_probe(const launch::Outcome& outcome) {
  if (!outcome.ok())
    return "a kernel that probes the device's sub-groups failed: " + describe(outcome);
  if (!outcome.sub_groups) return "the device does not tell how it forms sub-groups";
  const auto [size, by_rows] = *outcome.sub_groups;
  const launch::Bytes& bytes = outcome.results.at(0);
  for (std::size_t at = 0; at + sizeof(ProbedPlace) <= bytes.size(); at += sizeof(ProbedPlace)) {
    ProbedPlace place{};
    std::memcpy(&place, &bytes[at], sizeof place);
    if (place.row_length == 0) return "a kernel that probes the device's sub-groups stored nothing";
    const std::uint32_t row = by_rows ? place.linear_id / place.row_length : 0;
    const std::uint32_t in_row = place.linear_id - row * place.row_length;
    const std::uint32_t sub_group = row * ((place.row_length - 1) / size + 1) + in_row / size;
    if (place.sub_group != sub_group || place.id_in_sub_group != in_row % size)
      return fmt::format(
          "the device forms sub-groups in another way than the reference, as it may: local "
          "work-item {} is number {} of sub-group {}, not number {} of sub-group {}",
          place.linear_id, place.id_in_sub_group, place.sub_group, in_row % size, sub_group);
  }
  return std::nullopt;
}

}  // namespace cldelta::oracle
