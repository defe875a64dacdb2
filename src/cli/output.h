#pragma once

#include <string_view>
#include <vector>

#include "cli/flags.h"
#include "report/documents.h"

namespace cldelta::cli {

/// --json
std::vector<Flag> output_flags();

/// Where a command's results go. With --json, stdout carries one document and all else goes to
/// stderr.
class Output {
 public:
  explicit Output(const Arguments& arguments) : json_(arguments.has("json")) {}

  /// A result for people; ends the line.
  void say(std::string_view text) const;
  /// A remark or warning, always on stderr; ends the line.
  void note(std::string_view text) const;
  /// Prints the document if --json asked for it.
  void finish(const report::Json& document) const;

 private:
  bool json_;
};

/// Makes the folder for a file that a command will write, so that a wrong path is told before the
/// work is done.
void prepare_to_write(const std::string& file);

}  // namespace cldelta::cli
