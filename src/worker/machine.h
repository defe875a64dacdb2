#pragma once

#include <string>
#include <string_view>

#include "launch/protocol.h"
#include "process/descriptor.h"

namespace cldelta::worker {

/// This machine's system and drivers. No driver is loaded to find them.
launch::Greeting describe_machine();

/// The first value of a key in /proc/cpuinfo, such as "model name"; empty if it has none.
std::string cpu_fact(std::string_view key);

/// The one folder that a driver may write to.
class Scratch {
 public:
  /// Also removes the folders of workers that were killed together with their cldelta.
  Scratch();
  ~Scratch();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  process::Descriptor lock_;
};

}  // namespace cldelta::worker
