#include "cli/output.h"

#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace cldelta::cli {

std::vector<Flag> output_flags() {
  return {{"json", "", "print one JSON document on stdout, and all else on stderr"}};
}

Output::Output(const Arguments& arguments) : json_(arguments.has("json")) {
  files_.protect(arguments.all("device-file"));
}

void Output::say(std::string_view text) const {
  fmt::print(json_ ? stderr : stdout, "{}\n", text);
  std::fflush(stdout);
}

void Output::note(std::string_view text) const { fmt::print(stderr, "{}\n", text); }

void Output::finish(const report::Json& document) const {
  if (json_) fmt::print("{}\n", report::document_text(document));
}

void finish_stdout() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout))
    throw std::runtime_error("cannot write to standard output");
}

}  // namespace cldelta::cli
