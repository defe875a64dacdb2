#include "device/modes.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <future>
#include <optional>
#include <set>
#include <tuple>

#include "device/describe.h"
#include "device/pool.h"
#include "device/probe.h"
#include "family/family.h"

namespace cldelta::device {
namespace {

using family::Mode;

std::span<const Mode> modes_of(const Device& device) {
  if (device.type != Type::cpu || !device.chain.empty() || !device.problem.empty()) return {};
  return family::with_id(device.family).modes;
}

/// Why the device cannot be put in the mode, as far as that is known without trying.
std::optional<std::string> obstacle_to(const Mode& mode, const Device& device) {
  if (mode.instruction_set > device.instruction_set)
    return fmt::format("its CPU is not known to have {}", name_of(mode.instruction_set));
  const int version = std::atoi(device.driver_version.c_str());
  if (version < mode.since_version || version >= mode.before_version)
    return fmt::format("version {} of its driver lacks it", device.driver_version);
  for (const family::Setting& setting : mode.environment)
    for (const std::string& own : device.driver.environment)
      if (own.starts_with(fmt::format("{}=", setting.name)))
        return fmt::format("its environment has {}", own);
  return std::nullopt;
}

bool is_default(const Mode& mode, const Device& device) {
  return mode.instruction_set != family::InstructionSet::none &&
         mode.instruction_set == device.instruction_set;
}

/// A worker is asked, since it may be in another root or on another machine.
bool can_load(Pool& pool, Driver driver, std::string_view library) {
  driver.library = library;
  const bool is_loaded = pool.inspect(driver).outcome.log.find(library) == std::string::npos;
  pool.release(driver);
  return is_loaded;
}

/// Nothing if the driver then lacks the device, or shows that it ignores the mode.
std::optional<Device> load_in_mode(Pool& pool, const Device& device, const Mode& mode) {
  if (!mode.needed_library.empty() && !can_load(pool, device.driver, mode.needed_library))
    return std::nullopt;
  Device other = device;
  other.id += fmt::format("+{}", mode.name);
  other.selector += fmt::format("+{}", mode.name);
  for (const auto& [name, value] : mode.environment)
    other.driver.environment.push_back(fmt::format("{}={}", name, value));
  const launch::DriverReport report = pool.inspect(other.driver);
  if (!report.outcome.ok() && report.outcome.status != launch::Status::api_error) {
    other.problem = describe(report.outcome);
    other.is_machines_problem = is_machines_trouble(report.outcome);
    return other;
  }
  if (device.index < report.devices.size()) {
    const Device described = describe_device(report.devices[device.index]);
    const bool is_ignored =
        mode.changes_name && described.name == device.name && !is_default(mode, device);
    other.name = described.name;
    other.target = described.target;
    other.limits = described.limits;
    if (described.type == Type::cpu && !is_ignored) return other;
  }
  pool.release(other.driver);
  return std::nullopt;
}

}  // namespace

ModeSelector split_off_mode(const std::string& selector) {
  if (const std::size_t plus = selector.rfind('+'); plus != selector.npos && plus != 0)
    for (const family::Family& family : family::all())
      for (const Mode& mode : family.modes)
        if (mode.name == selector.substr(plus + 1))
          return {selector.substr(0, plus), std::string(mode.name)};
  return {selector};
}

std::vector<Device> in_every_mode(Pool& pool, const Device& device) {
  std::vector<std::future<std::optional<Device>>> loading;
  for (const Mode& mode : modes_of(device))
    if (!obstacle_to(mode, device) && !is_default(mode, device))
      loading.push_back(
          std::async(std::launch::async, [&] { return load_in_mode(pool, device, mode); }));
  std::vector<Device> devices;
  for (auto& loaded : loading)
    if (std::optional<Device> other = loaded.get()) devices.push_back(std::move(*other));
  return devices;
}

Device in_mode(Pool& pool, const Device& device, std::string_view name) {
  if (!device.problem.empty()) return device;
  const std::span<const Mode> modes = modes_of(device);
  const auto mode = std::ranges::find(modes, name, &Mode::name);
  const std::optional<std::string> obstacle =
      mode == modes.end() ? "that is a mode of other devices" : obstacle_to(*mode, device);
  if (!obstacle)
    if (std::optional<Device> other = load_in_mode(pool, device, *mode)) return std::move(*other);
  throw std::runtime_error(
      fmt::format("{} has no mode {}: {}; `cldelta devices --variants` lists the modes", device.id,
                  name, obstacle.value_or("its driver does not heed it here")));
}

bool differ_only_in_settings(const Device& a, const Device& b) {
  const auto rest = [](const Device& device) {
    return std::tie(device.driver.host, device.driver.command, device.driver.library, device.index,
                    device.type, device.chain.tools, device.driver_version);
  };
  return rest(a) == rest(b);
}

bool differ_in_version(const Device& a, const Device& b) {
  const auto mode_of = [](const Device& device) {
    std::set<std::string> settings;
    for (const std::string& own : device.driver.environment)
      for (const Mode& mode : family::with_id(device.family).modes)
        for (const family::Setting& setting : mode.environment)
          if (own.starts_with(fmt::format("{}=", setting.name))) settings.insert(own);
    return settings;
  };
  // The name of a CPU device holds the version of LLVM or of the driver, as does that of a chain.
  const bool is_same_hardware =
      a.type == Type::cpu || !a.has_driver() ||
      a.name.substr(0, a.name.find('(')) == b.name.substr(0, b.name.find('('));
  return a.family == b.family && a.type == b.type && a.driver_version != b.driver_version &&
         (!a.has_driver() || a.chain.version == b.chain.version) && is_same_hardware &&
         mode_of(a) == mode_of(b);
}

}  // namespace cldelta::device
