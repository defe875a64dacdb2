#include "device/select.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>

#include "device/catalogue.h"
#include "device/modes.h"
#include "device/pool.h"
#include "device/probe.h"
#include "family/family.h"
#include "process/cancellation.h"

namespace cldelta::device {
namespace {

struct Wanted {
  Choice choice;
  std::string mode;
};

std::vector<Wanted> choices_of(const Selection& selection) {
  const std::vector<Choice> named =
      selection.file.empty() ? std::vector<Choice>{} : read_device_file(selection.file);
  std::vector<Wanted> choices;
  bool picks_from_file = false;
  for (const std::string& given : selection.selectors) {
    const ModeSelector parts = split_off_mode(given);
    const std::string& selector = parts.device;
    if (selector.empty()) throw std::runtime_error("--device is empty; see `cldelta devices`");
    if (selector == "none" && selection.selectors.size() == 1) return {};
    if (selector == "none")
      throw std::runtime_error("--device none means the reference alone; drop it or the others");
    const auto entry = std::find_if(named.begin(), named.end(),
                                    [&](const Choice& choice) { return choice.name == selector; });
    picks_from_file |= entry != named.end();
    choices.push_back({entry != named.end() ? *entry : Choice{selector}, parts.mode});
  }
  if (!picks_from_file)
    for (const Choice& choice : named) choices.push_back({choice});
  if (choices.empty()) choices.emplace_back();
  return choices;
}

/// Two versions of one driver have one id. The registered one keeps it, whatever the order.
void make_ids_unique(std::vector<Device>& devices) {
  std::set<std::string> taken;
  for (const bool by_library : {false, true})
    for (Device& device : devices) {
      if ((device.selector.find("icd:") != std::string::npos) != by_library) continue;
      const std::string& version = device.driver_version;
      const std::string number = version.substr(0, version.find_first_not_of("0123456789."));
      const std::string base = device.id;
      if (taken.contains(device.id) && !number.empty()) device.id = base + "-" + number;
      for (int copy = 2; !taken.insert(device.id).second; ++copy)
        device.id = fmt::format("{}-{}", base, copy);
    }
}

void probe_all(Pool& pool, std::vector<Device>& devices) {
  std::vector<std::future<void>> probes;
  for (Device& device : devices)
    probes.push_back(std::async(std::launch::async, [&] { probe(pool, device); }));
  for (std::future<void>& done : probes) done.get();
}

struct Listing {
  std::vector<Device> devices;
  /// For each choice, where its devices are in the list.
  std::vector<std::vector<std::size_t>> matches;
};

/// A device file may have dozens of entries, so an error names its own.
std::vector<Device> find_choice(Catalogue& catalogue, const Choice& choice) try {
  return catalogue.find(choice);
} catch (const process::Cancelled&) {
  throw;
} catch (const std::runtime_error& error) {
  if (choice.name.empty()) throw;
  throw std::runtime_error(fmt::format("{}: {}", choice.name, error.what()));
}

/// The devices in their default modes, with their final ids.
Listing find_choices(Catalogue& catalogue, const std::vector<Wanted>& choices) {
  Listing listing;
  std::vector<Device>& devices = listing.devices;
  for (const Wanted& wanted : choices) {
    const Choice& choice = wanted.choice;
    std::vector<std::size_t>& matches = listing.matches.emplace_back();
    for (const Device& found : find_choice(catalogue, choice)) {
      const auto known = std::find_if(devices.begin(), devices.end(), [&](const Device& device) {
        return device.driver == found.driver && device.index == found.index &&
               device.options == found.options && device.chain.tools == found.chain.tools &&
               (choice.name.empty() || device.id == found.id);
      });
      matches.push_back(known - devices.begin());
      if (known == devices.end()) devices.push_back(found);
    }
  }
  make_ids_unique(devices);
  return listing;
}

Listing list_choices(Pool& pool, const std::vector<Wanted>& choices, bool with_modes) {
  Catalogue catalogue(pool);
  const Listing found = find_choices(catalogue, choices);
  Listing listing;
  const auto add = [&](const Device& device) {
    const auto known = std::ranges::find(listing.devices, device.id, &Device::id);
    listing.matches.back().push_back(known - listing.devices.begin());
    if (known == listing.devices.end()) listing.devices.push_back(device);
  };
  std::set<std::size_t> in_all_modes;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const std::string& mode = choices[index].mode;
    listing.matches.emplace_back();
    for (const std::size_t match : found.matches[index]) {
      const Device& device = found.devices[match];
      add(mode.empty() ? device : in_mode(pool, device, mode));
      if (!with_modes || !in_all_modes.insert(match).second) continue;
      add(device);
      for (const Device& other : in_every_mode(pool, device)) add(other);
    }
  }
  catalogue.release_all_but(listing.devices);
  probe_all(pool, listing.devices);
  return listing;
}

}  // namespace

std::vector<Device> list_devices(Pool& pool, const Selection& selection) {
  return list_choices(pool, choices_of(selection), selection.with_modes).devices;
}

std::vector<Device> select_devices(Pool& pool, const Selection& selection) {
  const std::vector<Wanted> choices = choices_of(selection);
  auto [devices, matches] = list_choices(pool, choices, selection.with_modes);
  for (std::size_t index = 0; index < choices.size(); ++index) {
    std::string problems;
    bool has_usable = false;
    bool is_machines_problem = false;
    for (const std::size_t match : matches[index]) {
      has_usable |= devices[match].usable;
      is_machines_problem |= devices[match].is_machines_problem;
      problems += fmt::format("\n  {}: {}", devices[match].id, devices[match].problem);
    }
    if (has_usable) continue;
    const std::string& selector = choices[index].choice.selector;
    if (!matches[index].empty() && !devices[matches[index].front()].chain.empty())
      throw std::runtime_error("a chain of tools cannot be used:" + problems);
    throw std::runtime_error(fmt::format(
        "no OpenCL device{} runs a trivial kernel{}{}",
        selector.empty() ? "" : " of '" + selector + "'",
        is_machines_problem
            ? ", through no fault of the driver"
            : "; install a driver, such as pocl-opencl-icd, or choose another with --device",
        problems));
  }
  std::erase_if(devices, [](const Device& device) { return !device.usable; });
  return std::move(devices);
}

std::optional<Device> find_oclgrind_checker(Pool& pool) {
  const std::string library = pool.greet({}).oclgrind;
  if (library.empty()) return std::nullopt;
  const family::Checking how = family::oclgrind().checking.value();
  Choice checking{.selector = "icd:" + library,
                  .name = "oclgrind-checker",
                  .options = std::string(how.options)};
  for (const auto& [name, value] : how.environment)
    checking.environment.push_back(fmt::format("{}={}", name, value));
  Device device = list_choices(pool, {{checking}}, false).devices.at(0);
  device.is_checker = true;
  return device.usable ? std::optional(std::move(device)) : std::nullopt;
}

}  // namespace cldelta::device
