#pragma once

#include <map>
#include <string>
#include <vector>

#include "finding/finding.h"

namespace cldelta::finding {

/// What a command was given that the commands in a finding's report need too.
class Rerun {
 public:
  /// `device_file` may be empty. See Finding::check_flags for `flags`.
  Rerun(const std::string& device_file, std::vector<std::string> flags);

  /// Adds what the finding lacks. False if that changes nothing.
  bool note_in(Finding& finding) const;

 private:
  std::string device_file_;
  std::map<std::string, std::string> selectors_;  ///< By the names in that file.
  std::vector<std::string> flags_;
};

}  // namespace cldelta::finding
