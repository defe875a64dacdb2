#include "device/chain_probe.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "case/features.h"
#include "device/macros.h"
#include "device/pool.h"

namespace cldelta::device {
namespace {

using Names = std::vector<std::string>;

bool holds(const Names& names, std::string_view name) {
  return std::ranges::count(names, name) != 0;
}

launch::Outcome ask_version(Pool& pool, const Device& device, const std::string& program) {
  return pool.run(device, {.tools = {{program, "--version"}}}).build;
}

/// "15.0.6" of "Debian clang version 15.0.6"; empty if the text has no such number.
std::string version_number_in(const std::string& text) {
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (word.starts_with('v') || word.starts_with('V')) word.erase(0, 1);
    const std::string number = word.substr(0, word.find_first_not_of("0123456789."));
    if (number.find('.') != number.npos && number.front() != '.') return number;
  }
  return {};
}

/// Names the tools with their versions. False if one is missing.
bool name_tools(Pool& pool, Device& device) {
  Names named;
  for (const launch::Words& tool : device.chain.tools) {
    const launch::Outcome answer = ask_version(pool, device, tool[0]);
    if (answer.status == launch::Status::unsupported || answer.status == launch::Status::lost) {
      device.problem = answer.log;
      device.is_machines_problem = true;
      return false;
    }
    const std::string version = answer.ok() ? version_number_in(answer.log) : "";
    if (named.empty()) device.chain.version = version.empty() ? "unknown" : version;
    named.push_back(tool_name(tool[0]) + (version.empty() ? "" : " " + version));
    for (const std::string& word : tool)
      if (word.starts_with("--target=") || word.starts_with("-mcpu=")) named.back() += " " + word;
  }
  const std::string tools = fmt::format("{}", fmt::join(named, ", "));
  device.name = device.has_driver() ? device.name + ", with SPIR-V from " + tools : tools;
  if (!device.has_driver()) device.driver_version = device.chain.version;
  return true;
}

/// A driver would tell Clang its version and its features.
void tell_clang_of(Device& device) {
  Names words = {fmt::format("-D__OPENCL_VERSION__={}", device.target.opencl_version)};
  if (device.has_driver())
    words.insert(words.end(), {"-Xclang", fmt::format("-cl-ext=-all,+{}",
                                                      fmt::join(device.target.extensions, ",+"))});
  launch::Words& clang = device.chain.tools.front();
  clang.insert(clang.begin() + 1, words.begin(), words.end());
}

Names features_to_ask_for(const lang::Target& target) {
  Names names = cases::with_every_feature({}, {}).extensions;
  for (const std::string& name : target.extensions)
    if (!holds(names, name)) names.push_back(name);
  names.insert(names.end(), {"__IMAGE_SUPPORT__", "__SPIR32__", "__SPIRV32__"});
  return names;
}

std::optional<Names> defined_among(Pool& pool, const Device& device, const Names& names,
                                   const std::string& options) {
  std::optional<Names> macros = probe_macros(pool, device, names, options);
  if (macros)
    for (std::string& macro : *macros) macro.resize(macro.find('='));
  return macros;
}

void fit_target(Device& device, const Names& asked, const Names& early, const Names& late) {
  const auto is_defined = [&](const std::string& name) {
    return holds(early, name) || holds(late, name);
  };
  lang::Target& target = device.target;
  target.images &= is_defined("__IMAGE_SUPPORT__");
  if (!device.has_driver()) {
    target.extensions = asked;
    if (is_defined("__SPIR32__") || is_defined("__SPIRV32__")) target.address_bits = 32;
    // Nothing is launched, so any size will do.
    device.limits.image_width = device.limits.image_height = target.images ? 1 << 16 : 0;
  }
  std::erase_if(target.extensions,
                [&](const std::string& name) { return !is_defined(name) || name.ends_with("__"); });
  std::ranges::sort(target.extensions);
  for (const std::string& name : asked) {
    if (is_defined(name) && !name.ends_with("__") && !target.has(name))
      device.chain.surplus_extensions.push_back(name);
    if (target.has(name) && name.starts_with("cl_") && !holds(early, name))
      device.chain.later_extensions.push_back(name);
  }
}

}  // namespace

bool is_installed(Pool& pool, const Device& device, const std::string& program) {
  return ask_version(pool, device, program).status != launch::Status::unsupported;
}

void probe_chain(Pool& pool, Device& device) {
  if (!name_tools(pool, device)) return;
  if (starts_with_clang(device.chain)) tell_clang_of(device);
  const Names asked = features_to_ask_for(device.target);
  const std::optional<Names> early = defined_among(pool, device, asked, "");
  const std::optional<Names> late = defined_among(pool, device, asked, "-cl-std=CL3.0");
  // Of tools that tell nothing, no more is expected than the core of OpenCL C 1.2.
  fit_target(device, asked, early.value_or(Names()), late.value_or(Names()));

  const auto builds = [&](const char* body, const char* options) {
    return pool
        .run(device, {.source = fmt::format("kernel void probe(global int *out) {{ {} }}", body),
                      .options = options})
        .build.ok();
  };
  std::vector<std::uint32_t>& versions = device.limits.language_versions;
  if (!device.has_driver()) {
    versions = {100, 110, 120, 300};
    if (late && builds("*out = 0;", "-cl-std=CL2.0")) versions.push_back(200);
    // Clang's NVIDIA target passes printf on as a call that no later tool can take.
    device.chain.has_printf = builds(R"(printf("%d %f\n", *out, 1.0f);)", "");
  }
  std::erase_if(versions, [&](std::uint32_t version) { return version > (late ? 300 : 120); });
}

}  // namespace cldelta::device
