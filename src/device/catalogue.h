#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "device/device.h"
#include "device/device_file.h"
#include "launch/protocol.h"

namespace cldelta::device {

class Pool;

/// Finds the devices that selectors mean. It loads a driver once, and only if it has to.
class Catalogue {
 public:
  explicit Catalogue(Pool& pool) : pool_(pool) {}

  /// The devices, not yet probed; all registered ones for an empty selector. A registered driver
  /// that crashes stands as one device with a `problem`. Throws if a selector matches nothing.
  std::vector<Device> find(const Choice& choice);

  /// Ends the workers of the drivers that were loaded, and that none of these devices needs.
  void release_all_but(const std::vector<Device>& kept);

 private:
  struct Loaded {
    Driver driver;
    launch::DriverReport report;
  };

  const launch::Greeting& machine(const Driver& setting);
  const launch::DriverReport& report_of(const Driver& driver);
  std::vector<Device> devices_of(Driver setting, const std::vector<std::string>& libraries);
  std::vector<Device> find_in_library(Driver setting, std::string library);
  std::vector<Device> find_registered(const Driver& setting, const std::string& selector);
  std::vector<Device> find_compilers(const Driver& setting, const std::string& selector,
                                     const Choice& choice);

  Pool& pool_;
  std::map<std::pair<std::string, launch::Words>, launch::Greeting> machines_;
  std::list<Loaded> loaded_;
};

}  // namespace cldelta::device
