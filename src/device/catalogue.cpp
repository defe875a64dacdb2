#include "device/catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>
#include <sstream>

#include "device/compilers.h"
#include "device/describe.h"
#include "device/pool.h"
#include "device/probe.h"
#include "device/ssh.h"
#include "family/family.h"
#include "process/files.h"

namespace cldelta::device {
namespace {

using boost::icontains;
using boost::iequals;

template <class Item, class Test>
std::vector<Item> those_of(std::vector<Item> items, Test test) {
  std::erase_if(items, [&](const Item& item) { return !test(item); });
  return items;
}

/// "pocl" for /usr/lib/libpocl.so.2.
std::string stem_of_library(const std::string& library) {
  std::string stem = library.substr(library.rfind('/') + 1);
  if (stem.starts_with("lib")) stem.erase(0, 3);
  return stem.substr(0, stem.find('.'));
}

std::string on_host(const std::string& host) { return host.empty() ? "" : " on " + host; }

/// The library that `icd:` names: by a path, by an .icd file, or by a name for the dynamic linker.
std::string locate_library(std::string name) {
  if (name.ends_with(".icd")) std::getline(std::istringstream(process::read_file(name)), name);
  name.erase(name.find_last_not_of(" \t\r") + 1);
  if (name.starts_with("~/") && getenv("HOME")) name.replace(0, 1, getenv("HOME"));
  const bool is_path = name.find('/') != name.npos || std::filesystem::exists(name);
  return is_path ? std::filesystem::absolute(name).lexically_normal().string() : name;
}

}  // namespace

const launch::Greeting& Catalogue::machine(const Driver& setting) {
  const std::pair place(setting.host, setting.command);
  if (!machines_.contains(place)) machines_[place] = pool_.greet(setting);
  return machines_[place];
}

const launch::DriverReport& Catalogue::report_of(const Driver& driver) {
  for (const Loaded& known : loaded_)
    if (known.driver == driver) return known.report;
  loaded_.push_back({driver, pool_.inspect(driver)});
  return loaded_.back().report;
}

void Catalogue::release_all_but(const std::vector<Device>& kept) {
  for (const Loaded& known : loaded_)
    if (std::none_of(kept.begin(), kept.end(),
                     [&](const Device& device) { return device.driver == known.driver; }))
      pool_.release(known.driver);
}

std::vector<Device> Catalogue::devices_of(Driver setting,
                                          const std::vector<std::string>& libraries) {
  std::vector<Device> devices;
  std::map<std::string, unsigned> seen;
  for (const std::string& library : libraries) {
    setting.library = library;
    const launch::DriverReport& report = report_of(setting);
    std::vector<Device> found;
    for (const launch::DeviceReport& device : report.devices)
      found.push_back(describe_device(device));
    // A driver without its hardware has no platform; that is no problem.
    if (!report.outcome.ok() && report.outcome.status != launch::Status::api_error)
      found = {{.family = stem_of_library(library),
                .name = library,
                .problem = describe(report.outcome),
                .is_machines_problem = is_machines_trouble(report.outcome)}};
    for (std::uint32_t index = 0; Device & device : found) {
      const unsigned before = seen[device.family]++;
      device.id = before == 0 ? device.family : fmt::format("{}:{}", device.family, before);
      device.selector = device.id;
      device.operating_system = machine(setting).operating_system;
      device.missing_sandbox = report.missing_sandbox;
      device.driver = setting;
      device.index = index++;
      devices.push_back(std::move(device));
    }
  }
  return devices;
}

std::vector<Device> Catalogue::find_in_library(Driver setting, std::string library) {
  std::string wanted;
  if (const std::size_t mark = library.rfind('#');
      mark != library.npos && library.find_first_not_of("0123456789", mark + 1) == library.npos) {
    wanted = library.substr(mark + 1);
    library.erase(mark);
  }
  if (library.empty())
    throw std::runtime_error("icd: needs a driver's library, as in icd:/opt/pocl/lib/libpocl.so");
  setting.library = setting.host.empty() ? locate_library(library) : library;
  std::vector<Device> devices = devices_of(setting, {setting.library});
  if (const std::string& why = report_of(setting).outcome.log; devices.empty())
    throw std::runtime_error(
        fmt::format("icd:{} offers no device{}: {}", library, on_host(setting.host),
                    why.empty() ? "it is no OpenCL driver, or its hardware is missing" : why));
  const std::size_t count = devices.size();
  for (Device& device : devices)
    device.selector =
        "icd:" + setting.library + (count > 1 ? fmt::format("#{}", device.index) : "");
  std::erase_if(devices, [&](const Device& device) {
    return !wanted.empty() && wanted != std::to_string(device.index);
  });
  if (devices.empty())
    throw std::runtime_error(
        fmt::format("icd:{} has no device #{}; its last is #{}", library, wanted, count - 1));
  return devices;
}

std::vector<Device> Catalogue::find_registered(const Driver& setting, const std::string& selector) {
  const launch::Greeting& installed = machine(setting);
  if (selector.empty()) return devices_of(setting, installed.drivers);

  const auto has_id = [&](const Device& device) {
    return iequals(device.id, selector) || iequals(device.id + ":0", selector);
  };
  // Most libraries are named after their family, which saves loading the others.
  const std::string wanted = selector.substr(0, selector.find(':'));
  const auto likely = those_of(installed.drivers, [&](const std::string& library) {
    return icontains(stem_of_library(library), wanted);
  });
  if (auto found = those_of(devices_of(setting, likely), has_id); !found.empty()) return found;
  if (iequals(wanted, family::oclgrind().id) && !installed.oclgrind.empty())
    if (auto found = those_of(devices_of(setting, {installed.oclgrind}), has_id); !found.empty())
      return found;

  const std::vector<Device> all = devices_of(setting, installed.drivers);
  if (auto found = those_of(all, has_id); !found.empty()) return found;
  const bool is_type =
      iequals(selector, "cpu") || iequals(selector, "gpu") || iequals(selector, "accelerator");
  const auto found = those_of(all, [&](const Device& device) {
    return is_type ? iequals(name_of(device.type), selector)
                   : icontains(device.platform, selector) || icontains(device.name, selector);
  });
  if (!found.empty()) return found;
  std::string ids;
  // One that could not start has told neither its type nor its name.
  for (const Device& device : all)
    if (device.is_machines_problem)
      throw std::runtime_error(fmt::format("no device{} matches '{}', and {} could not start: {}",
                                           on_host(setting.host), selector, device.name,
                                           device.problem));
  for (const Device& device : all) ids += (ids.empty() ? "" : ", ") + device.id;
  throw std::runtime_error(fmt::format(
      "no device{} matches '{}'; {}", on_host(setting.host), selector,
      ids.empty() ? "install a driver, such as pocl-opencl-icd, or name one with icd:LIBRARY"
                  : "choose from " + ids + ", or name an unregistered driver with icd:LIBRARY"));
}

std::vector<Device> Catalogue::find_compilers(const Driver& setting, const std::string& selector,
                                              const Choice& choice) {
  if (!selector.empty() && (!choice.tools.empty() || !choice.producer.empty()))
    throw std::runtime_error(
        fmt::format("{} is no driver, so it cannot run the SPIR-V of {}", selector, choice.name));
  std::vector<Device> devices = selector.empty()
                                    ? std::vector{compiler_device(setting, chain_of(choice.tools))}
                                    : built_in_compilers(pool_, setting, selector);
  for (Device& device : devices) {
    device.operating_system = machine(setting).operating_system;
    device.missing_sandbox = report_of(device.driver).missing_sandbox;
  }
  return devices;
}

std::vector<Device> Catalogue::find(const Choice& choice) {
  Driver setting{.environment = choice.environment, .command = choice.command};
  std::string selector = choice.selector;
  if (selector.starts_with("ssh:")) {
    const std::size_t slash = std::min(selector.find('/'), selector.size());
    setting.host = selector.substr(4, slash - 4);
    selector.erase(0, slash + 1);
    ssh_command(setting.host);  // Refuses a bad name; an empty one would mean this machine.
  }
  machine(setting);
  const bool has_no_driver =
      selects_compilers(selector) || (selector.empty() && !choice.tools.empty());
  std::vector<Device> devices = has_no_driver ? find_compilers(setting, selector, choice)
                                : selector.starts_with("icd:")
                                    ? find_in_library(setting, selector.substr(4))
                                    : find_registered(setting, selector);
  for (std::size_t index = 0; index < devices.size(); ++index) {
    Device& device = devices[index];
    device.options = choice.options;
    if (choice.builds_only) device.type = Type::compiler;
    if (!has_no_driver && (!choice.tools.empty() || !choice.producer.empty()))
      feed_with_spirv(pool_, device,
                      choice.tools.empty() ? built_in_producer(pool_, device, choice.producer)
                                           : chain_of(choice.tools));
    if (!setting.host.empty()) {
      device.id += "@" + setting.host.substr(setting.host.find('@') + 1);
      device.selector = fmt::format("ssh:{}/{}", setting.host, device.selector);
    }
    if (!choice.name.empty()) {
      device.id = index == 0 ? choice.name : fmt::format("{}:{}", choice.name, index);
      device.selector = choice.name;
    }
  }
  return devices;
}

}  // namespace cldelta::device
