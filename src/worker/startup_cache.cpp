#include "worker/startup_cache.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <thread>

#include "family/mesa.h"

namespace cldelta::worker {
namespace {

namespace fs = std::filesystem;
namespace cache = family::mesa_cache;

std::string contents_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

fs::path cache_root(const std::string& scratch) { return fs::path(scratch) / "startup"; }

/// "5c/6b1c12": a bucket, and the rest of a hash. A file that is being written has a suffix.
bool is_entry(const std::string& name) {
  constexpr const char* digits = "0123456789abcdef";
  return name.size() > 3 && name.find_first_not_of(digits) == 2 && name[2] == '/' &&
         name.find_first_not_of(digits, 3) == name.npos;
}

bool has_busy_threads() {
  std::error_code ignored;
  return std::ranges::any_of(
      fs::directory_iterator("/proc/self/task", ignored), [](const fs::path& task) {
        // "PID (NAME) STATE ..."
        std::string status;
        std::getline(std::ifstream(task / "stat"), status);
        return task.filename() != std::to_string(gettid()) &&
               (status.find(") R ") != status.npos || status.find(") D ") != status.npos);
      });
}

}  // namespace

void direct_startup_cache(const std::string& scratch) {
  if (getenv(cache::off_switch)) return;
  setenv(cache::off_switch, "false", 1);
  setenv(cache::place, cache_root(scratch).c_str(), 1);
  for (const auto& [name, value] : cache::file_for_each_entry) setenv(name, value, 1);
}

StartupCache::StartupCache(const std::string& scratch, const std::vector<launch::CachedFile>& files)
    : was_filled_(!files.empty()) {
  const char* const place = getenv(cache::place);
  if (!place || place != cache_root(scratch)) return;
  folder_ = cache_root(scratch) / cache::folder;
  // An entry that is missing or cut short only costs time: Mesa checks each.
  for (const auto& [name, contents] : files) {
    if (!is_entry(name)) continue;
    std::error_code ignored;
    fs::create_directories((folder_ / name).parent_path(), ignored);
    std::ofstream(folder_ / name, std::ios::binary) << contents;
  }
}

std::vector<launch::CachedFile> StartupCache::take_files() const {
  std::error_code ignored;
  if (was_filled_ || !fs::exists(folder_, ignored)) return {};
  // A thread of the lowest priority does the writing. It gets as long as loading took.
  const auto loaded = std::chrono::steady_clock::now();
  while (has_busy_threads()) {
    if (std::chrono::steady_clock::now() - loaded > loaded - start_) return {};
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  std::vector<launch::CachedFile> files;
  for (const fs::path& path : fs::recursive_directory_iterator(folder_, ignored))
    if (const std::string name = path.lexically_relative(folder_); is_entry(name))
      files.push_back({name, contents_of(path)});
  return files;
}

bool StartupCache::seal() const {
  if (folder_.empty()) return true;
  // That is enough for a driver that has not looked at it yet.
  setenv(cache::off_switch, "true", 1);
  std::error_code ignored;
  if (!fs::exists(folder_, ignored)) return true;
  // With a file in place of each bucket, Mesa neither finds nor stores an entry, and says nothing.
  for (unsigned number = 0; number < 256; ++number) {
    char name[3];
    std::snprintf(name, sizeof name, "%02x", number);
    const fs::path bucket = folder_ / name;
    // A write that is still under way may make the folder again.
    for (int tries = 0; !std::ofstream(bucket); ++tries) {
      if (tries == 10) return false;
      fs::remove_all(bucket, ignored);
    }
  }
  return true;
}

}  // namespace cldelta::worker
