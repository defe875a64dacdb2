#include "process/files.h"

#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

namespace cldelta::process {

std::string read_file(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path))
    throw std::system_error(EISDIR, std::generic_category(), "cannot read " + path.string());
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
  std::ostringstream contents;
  contents << file.rdbuf();
  return std::move(contents).str();
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  const std::string draft = path.string() + ".part" + std::to_string(gettid());
  std::ofstream file(draft, std::ios::binary);
  file << contents;
  file.close();
  if (file && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const int cause = errno;
  std::remove(draft.c_str());
  throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

}  // namespace cldelta::process
