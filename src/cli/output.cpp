#include "cli/output.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace cldelta::cli {

std::vector<Flag> output_flags() {
  return {{"json", "", "print one JSON document on stdout, and all else on stderr"}};
}

Output::Output(const Arguments& arguments) : json_(arguments.has("json")) {
  // If stdout was closed, the next file to be opened would take its place and get what is printed.
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) dup2(open("/dev/null", O_RDONLY), STDOUT_FILENO);
  files_.protect(arguments.all("device-file"));
}

void Output::say(std::string_view text) const {
  fmt::print(json_ ? stderr : stdout, "{}\n", text);
  std::fflush(stdout);
}

void Output::note(std::string_view text) const { fmt::print(stderr, "{}\n", text); }

void Output::finish(const report::Json& document) const {
  if (json_) fmt::print("{}\n", report::document_text(document));
  if (std::fflush(stdout) != 0 || std::ferror(stdout))
    throw std::runtime_error("cannot write to standard output");
}

}  // namespace cldelta::cli
