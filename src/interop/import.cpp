#include "interop/import.h"

#include <fmt/core.h>

#include <filesystem>

#include "case/write.h"

namespace cldelta::interop {

std::string save_imported(const cases::Case& test, const std::string& folder) {
  namespace fs = std::filesystem;
  // One of several cases in a file is named "file.cl#2".
  const fs::path name = test.name;
  const std::string extension = name.extension();
  std::string stem = name.stem();
  if (const std::size_t mark = extension.find('#'); mark != extension.npos)
    stem += '-' + extension.substr(mark + 1);

  fs::path path = fs::path(folder) / (stem + ".cl");
  for (unsigned number = 2; process::is_taken(path); ++number) {
    if (cases::is_saved_as(test, path)) return path;
    path.replace_filename(fmt::format("{}.{}.cl", stem, number));
  }
  cases::save_case(test, path);
  return path;
}

}  // namespace cldelta::interop
