#include "cli/corpus_files.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>
#include <stdexcept>

#include "interop/load.h"

namespace cldelta::cli {

std::vector<std::string> corpus_files(std::vector<std::string> paths) {
  if (paths.empty() && !std::filesystem::is_directory("corpus"))
    throw std::runtime_error(
        "there is no folder `corpus` here; name one, or make it with `cldelta corpus add FINDING`");
  if (paths.empty()) paths = {"corpus"};
  std::vector<std::string> files;
  std::set<std::filesystem::path> seen;
  for (const std::string& path : paths) {
    if (!std::filesystem::exists(path))
      throw std::runtime_error(fmt::format("{}: no such corpus or case", path));
    const std::vector<std::string> found = interop::case_files(path);
    if (found.empty()) throw std::runtime_error(fmt::format("{} holds no case", path));
    for (const std::string& file : found) {
      std::error_code unreadable;
      const std::filesystem::path real = std::filesystem::weakly_canonical(file, unreadable);
      if (unreadable || seen.insert(real).second) files.push_back(file);
    }
  }
  return files;
}

}  // namespace cldelta::cli
