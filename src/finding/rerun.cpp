#include "finding/rerun.h"

#include <filesystem>

#include "device/device_file.h"
#include "device/modes.h"

namespace cldelta::finding {

Rerun::Rerun(const std::string& device_file, std::vector<std::string> flags)
    : flags_(std::move(flags)) {
  // A pipe can be read only once, and has no name to run it again by.
  if (!std::filesystem::is_regular_file(device_file)) return;
  // The report's commands run in the finding's folder.
  device_file_ = std::filesystem::absolute(device_file);
  for (const device::Choice& choice : device::read_device_file(device_file_))
    selectors_[choice.name] = choice.selector;
}

bool Rerun::note_in(Finding& finding) const {
  DeviceFacts& device = finding.device;
  const auto named = selectors_.find(device::split_off_mode(device.selector).device);
  const bool lacks_file = device.file.empty() && named != selectors_.end();
  if (lacks_file) {
    device.file = device_file_;
    device.selector_in_file = named->second;
  }
  const bool lacks_flags = finding.check_flags.empty() && !flags_.empty();
  if (lacks_flags) finding.check_flags = flags_;
  return lacks_file || lacks_flags;
}

}  // namespace cldelta::finding
