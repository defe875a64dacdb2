#include "process/output_files.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <stdexcept>

#include "process/descriptor.h"
#include "process/files.h"

namespace cldelta::process {
namespace {

namespace fs = std::filesystem;

std::string first_bytes_of(const fs::path& path, std::uintmax_t most) {
  std::error_code no_file;
  const std::uintmax_t size = fs::file_size(path, no_file);
  if (no_file) return "";
  std::string bytes(std::min(size, most), '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  return bytes;
}

}  // namespace

bool is_taken(const fs::path& path) {
  std::error_code absent;
  return exists(fs::symlink_status(path, absent));
}

bool is_stream(const fs::path& path) {
  std::error_code absent;
  const std::string name = path.string();
  const bool names_descriptor = name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
                                name.starts_with("/proc/self/fd/");
  return names_descriptor || is_other(status(path, absent));
}

bool file_holds(const fs::path& path, std::string_view contents) {
  std::error_code no_file;
  return fs::file_size(path, no_file) == contents.size() &&
         first_bytes_of(path, contents.size()) == contents;
}

std::string beginning_of(const fs::path& path) { return first_bytes_of(path, 1 << 20); }

OutputFiles::OutputFiles(Listener listener, OnInput on_input)
    : listener_(std::move(listener)), on_input_(on_input) {}

void OutputFiles::protect(const std::vector<std::string>& inputs) {
  const std::lock_guard lock(mutex_);
  for (const std::string& input : inputs)
    if (struct stat file{}; stat(input.c_str(), &file) == 0 && S_ISREG(file.st_mode))
      inputs_.try_emplace({file.st_dev, file.st_ino}, input);
}

std::string OutputFiles::input_at(const Path& path) const {
  struct stat file {};
  if (stat(path.c_str(), &file) != 0) return "";
  const std::lock_guard lock(mutex_);
  const auto input = inputs_.find({file.st_dev, file.st_ino});
  return input == inputs_.end() ? "" : input->second;
}

bool OutputFiles::is_input(const Path& path) const { return !input_at(path).empty(); }

void OutputFiles::check(const Path& path) const {
  if (on_input_ == OnInput::refuse && is_input(path))
    throw std::runtime_error(
        fmt::format("writing {} would replace {}, which is an input; give the output another name",
                    path.string(), input_at(path)));
  if (is_stream(path)) return;
  if (std::error_code absent; is_directory(path, absent) || !path.has_filename())
    throw std::runtime_error(path.string() + " is a folder; give the name of a file");
  Path folder = path.parent_path();
  while (folder.has_relative_path() && !is_taken(folder)) folder = folder.parent_path();
  if (access((folder / ".").c_str(), W_OK) != 0)
    throw_errno("cannot write in " + (folder.empty() ? "this folder" : folder.string()));
}

void OutputFiles::write(const Path& path, std::string_view contents, Recognizer is_own) const {
  check(path);
  if (is_stream(path)) {
    if (std::ofstream(path, std::ios::binary | std::ios::app) << contents << std::flush) return;
    throw_errno("cannot write " + path.string());
  }
  if (is_input(path)) {
    if (file_holds(path, contents)) return;
    keep(path, "is an input");
  } else if (is_taken(path) && !file_holds(path, "") && !is_own(beginning_of(path)) &&
             !file_holds(path, contents)) {
    keep(path, "is not an earlier output of this kind");
  }
  create_directories(absolute(path).parent_path());
  write_file(path, contents);
}

void OutputFiles::remove(const Path& path, Recognizer is_own) const {
  if (!is_input(path) && is_own(beginning_of(path))) fs::remove(path);
}

void OutputFiles::keep(const Path& path, std::string_view reason) const {
  Path kept = path;
  for (unsigned number = 1; is_taken(kept); ++number)
    kept.replace_filename(
        fmt::format("{}.kept-{}{}", path.stem().string(), number, path.extension().string()));
  rename(path, kept);
  tell(fmt::format("{} {}, so it is kept as {}", path.string(), reason, kept.string()));
}

void OutputFiles::tell(const std::string& message) const {
  if (listener_)
    listener_(message);
  else
    fmt::print(stderr, "cldelta: {}\n", message);
}

}  // namespace cldelta::process
