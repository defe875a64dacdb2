#pragma once

#include <string_view>
#include <vector>

#include "cli/flags.h"
#include "process/output_files.h"
#include "report/documents.h"

namespace cldelta::cli {

/// --json
std::vector<Flag> output_flags();

/// Where a command's results go. With --json, stdout carries one document and all else goes to
/// stderr.
class Output {
 public:
  explicit Output(const Arguments& arguments);

  /// Through which it writes files. A command names its inputs there; the device file is one
  /// already.
  process::OutputFiles& files() { return files_; }

  /// A result for people; ends the line.
  void say(std::string_view text) const;
  /// A remark or warning, always on stderr; ends the line.
  void note(std::string_view text) const;
  /// Prints the document if --json asked for it. Throws if anything did not reach stdout.
  void finish(const report::Json& document) const;

 private:
  bool json_;
  process::OutputFiles files_;
};

}  // namespace cldelta::cli
