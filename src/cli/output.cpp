#include "cli/output.h"

#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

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
  if (json_) fmt::print("{}\n", report::document_text(document));
}

void prepare_to_write(const std::string& file) {
  if (std::filesystem::is_directory(file))
    throw std::runtime_error(file + " is a folder; give the name of a file");
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
}

}  // namespace cldelta::cli
