#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "capture/records.h"
#include "case/case.h"
#include "case/recording.h"

namespace cldelta::interop {

/// The device alone, with no launch yet.
cases::Recording recording_on(const capture::DeviceFacts& device);

/// A launch whose case is saved, while the layer tells what came of it.
class PendingRecording {
 public:
  /// By device, options and name: NAME=VALUE, or empty for a macro that is not defined.
  using KnownMacros = std::map<std::string, std::string>;

  /// `known` is shared by all launches, and must outlive this one.
  PendingRecording(cases::Case test, cases::Recording recording, KnownMacros& known);

  /// Takes the output of the last probe, and returns the next, as long as the source tests macros
  /// that the driver may define.
  std::optional<capture::Probe> next_probe(const launch::Bytes& output);

  cases::Recording finish(capture::Returned returned) &&;

 private:
  std::string key_of(const std::string& macro) const;
  /// Returns the names that are still unknown.
  std::vector<std::string> apply_known_macros();

  cases::Case test_;
  cases::Recording recording_;
  KnownMacros& known_;
  std::string probe_options_;
  std::vector<std::string> probed_;
};

}  // namespace cldelta::interop
