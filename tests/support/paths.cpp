#include "support/paths.h"

#include <algorithm>

namespace cldelta::tests {

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(CLDELTA_SOURCE_DIR) / relative;
}

std::filesystem::path binary_path(std::string_view relative) {
  return std::filesystem::path(CLDELTA_BINARY_DIR) / relative;
}

std::vector<std::filesystem::path> kernels_in(std::string_view relative) {
  std::vector<std::filesystem::path> found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path(relative)))
    if (entry.path().extension() == ".cl") found.push_back(entry.path());
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace cldelta::tests
