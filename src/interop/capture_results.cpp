#include "interop/capture_results.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "case/retargeter.h"
#include "device/describe.h"
#include "device/macros.h"
#include "lang/build_options.h"

namespace cldelta::interop {
namespace {

/// Some drivers take a later version of OpenCL C by default than they say.
const std::string version_macro = "__OPENCL_C_VERSION__";

/// The programs of a library differ in little but their -D, and so can share probes.
std::string without_defines(const std::string& options) {
  std::string rest;
  bool is_definition = false;
  for (const std::string& word : lang::split_options(options))
    if (!std::exchange(is_definition, word == "-D") && !word.starts_with("-D")) rest += word + ' ';
  return rest;
}

bool may_test_default_version(const cases::Case& test) {
  return lang::parse_build_options(test.options).language_version == 0 &&
         (test.source->find(version_macro) != std::string::npos ||
          test.source->find("__opencl_c_") != std::string::npos);
}

}  // namespace

cases::Recording recording_on(const capture::DeviceFacts& device) {
  return {.platform = device.platform,
          .device = device.name,
          .driver_version = device.driver_version,
          .target = device::describe_device(
                        {.version = device.version,
                         .language_version = device.language_version,
                         .profile = device.profile,
                         .extensions = device.extensions,
                         .address_bits = device.address_bits == 32 ? 32u : 64u,
                         .float_denormals = device.float_denormals,
                         .correctly_rounded_divide_sqrt = device.correctly_rounded_divide_sqrt,
                         .limits = {.image_width = device.images},
                         .half_denormals = device.half_denormals,
                         .half_rounds_to_nearest = device.half_rounds_to_nearest})
                        .target};
}

PendingRecording::PendingRecording(cases::Case test, cases::Recording recording, KnownMacros& known)
    : test_(std::move(test)),
      recording_(std::move(recording)),
      known_(known),
      probe_options_(without_defines(test_.options)) {}

std::string PendingRecording::key_of(const std::string& macro) const {
  return fmt::format("{}\n{}\n{}\n{}", recording_.platform, recording_.device, probe_options_,
                     macro);
}

std::vector<std::string> PendingRecording::apply_known_macros() {
  lang::Target& target = recording_.target;
  // A branch that a macro opens may test more.
  for (std::vector<std::string> names = test_.open_macros;;) {
    const lang::Target before = target;
    std::vector<std::string> unknown;
    if (may_test_default_version(test_)) names.push_back(version_macro);
    for (const std::string& name : names) {
      const auto known = known_.find(key_of(name));
      if (known == known_.end()) {
        unknown.push_back(name);
      } else if (name == version_macro) {
        if (!known->second.empty())
          target.language_version = std::strtoul(&known->second[name.size() + 1], nullptr, 10);
      } else {
        const bool is_defined = !known->second.empty();
        std::vector<std::string>& list = is_defined ? target.macros : recording_.undefined_macros;
        if (const std::string& entry = is_defined ? known->second : name;
            std::ranges::count(list, entry) == 0)
          list.push_back(entry);
      }
    }
    if (!unknown.empty() || target == before) return unknown;
    names = cases::parse_for(test_, *test_.source, target).open_macros;
    test_.open_macros = names;
  }
}

std::optional<capture::Probe> PendingRecording::next_probe(const launch::Bytes& output) {
  if (!probed_.empty()) {
    const auto defined = device::read_macro_probe(probed_, output);
    if (!defined) return std::nullopt;
    for (const std::string& name : probed_) known_[key_of(name)];
    for (const std::string& macro : *defined)
      known_[key_of(macro.substr(0, macro.find('=')))] = macro;
  }
  probed_ = apply_known_macros();
  if (probed_.empty()) return std::nullopt;
  device::MacroProbe probe = device::macro_probe(probed_);
  return capture::Probe{std::move(probe.source), probe_options_, probe.bytes};
}

cases::Recording PendingRecording::finish(capture::Returned returned) && {
  recording_.sub_groups = returned.sub_groups;
  recording_.doubt = std::move(returned.doubt);
  recording_.returned.emplace();
  for (const cases::BufferId id : test_.buffers.ids()) {
    const cases::NamedBuffer& buffer = test_.buffers[id];
    const std::uint32_t owner = cases::owner_of(test_, id);
    launch::Argument& argument = returned.arguments.at(owner);
    launch::Bytes& bytes = buffer.image() ? std::get<launch::Image>(argument).bytes
                                          : std::get<launch::Buffer>(argument).bytes;
    if (bytes != buffer.bytes()) (*recording_.returned)[buffer.name] = std::move(bytes);
    if (std::ranges::count(returned.read_only, owner)) recording_.read_only.push_back(buffer.name);
    if (std::ranges::count(returned.write_only, owner))
      recording_.write_only.push_back(buffer.name);
  }
  return std::move(recording_);
}

}  // namespace cldelta::interop
