#include "cli/output.h"

#include <fmt/core.h>

#include <cstdio>

namespace cldelta::cli {

std::vector<Flag> output_flags() {
  return {{"json", "", "print one JSON document on stdout, and all else on stderr"}};
}

void Output::say(std::string_view text) const {
  fmt::print(json_ ? stderr : stdout, "{}\n", text);
  std::fflush(stdout);
}

void Output::note(std::string_view text) const { fmt::print(stderr, "{}\n", text); }

void Output::finish(const report::Json& document) const {
  if (json_) fmt::print("{}\n", document.dump());
}

}  // namespace cldelta::cli
