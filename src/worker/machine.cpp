#include "worker/machine.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "family/family.h"

namespace cldelta::worker {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_prefix = "cldelta-worker.";

std::string operating_system() {
  std::string distribution;
  std::ifstream release("/etc/os-release");
  for (std::string line; std::getline(release, line);)
    if (line.starts_with("PRETTY_NAME=")) distribution = line.substr(line.find('=') + 1) + ", ";
  std::erase(distribution, '"');
  utsname system{};
  uname(&system);
  return distribution + system.sysname + " " + system.release + " " + system.machine;
}

std::string library_named_in(const fs::path& icd_file) {
  std::string line;
  std::getline(std::ifstream(icd_file) >> std::ws, line);
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

std::string setting_or(const char* name, const std::string& otherwise) {
  const char* const value = getenv(name);
  return value && *value ? value : otherwise;
}

/// What either ICD loader would load.
std::vector<std::string> registered_drivers() {
  std::vector<std::string> named;
  std::istringstream extra(setting_or("OCL_ICD_FILENAMES", ""));
  for (std::string library; std::getline(extra, library, ':');) named.push_back(library);

  const fs::path usual = setting_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
  const fs::path vendors = setting_or("OCL_ICD_VENDORS", usual);
  std::error_code error;
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(vendors, error))
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  if (error && vendors.extension() == ".icd")
    files.push_back(exists(vendors) ? vendors : usual / vendors);
  else if (error && vendors.filename().string().find(".so") != std::string::npos)
    named.push_back(vendors);
  std::sort(files.begin(), files.end());
  for (const fs::path& file : files) named.push_back(library_named_in(file));

  std::vector<std::string> drivers;
  for (const std::string& library : named)
    if (!library.empty() && std::find(drivers.begin(), drivers.end(), library) == drivers.end())
      drivers.push_back(library);
  return drivers;
}

std::string unregistered_library_of(const family::Family& family) {
  for (const char* library : family.recognition.unregistered_libraries)
    if (access(library, R_OK) == 0) return library;
  return {};
}

/// The lock lasts as long as its holder lives. Closed if another has it.
process::Descriptor lock_folder(const fs::path& path) {
  process::Descriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (flock(folder.get(), LOCK_EX | LOCK_NB) != 0) folder.close();
  return folder;
}

void remove_abandoned_scratch(const fs::path& parent) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(parent, ignored)) {
    struct stat status {};
    // A young folder may be one whose worker has yet to lock it.
    if (entry.path().filename().string().starts_with(scratch_prefix) &&
        lstat(entry.path().c_str(), &status) == 0 && status.st_uid == geteuid() &&
        status.st_mtime + 60 < std::time(nullptr) && lock_folder(entry.path()))
      fs::remove_all(entry.path(), ignored);
  }
}

}  // namespace

launch::Greeting describe_machine() {
  return {.operating_system = operating_system(),
          .drivers = registered_drivers(),
          .oclgrind = unregistered_library_of(family::oclgrind())};
}

std::string cpu_fact(std::string_view key) {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);)
    if (const std::size_t colon = line.find(": "); line.starts_with(key) && colon != line.npos)
      return line.substr(colon + 2, line.find_last_not_of(' ') - colon - 1);
  return {};
}

Scratch::Scratch() {
  const fs::path parent = fs::absolute(setting_or("TMPDIR", "/tmp"));
  remove_abandoned_scratch(parent);
  path_ = parent / (std::string(scratch_prefix) + "XXXXXX");
  if (!mkdtemp(path_.data()))
    process::throw_errno("cannot make a folder in " + parent.string() + " (set TMPDIR to another)");
  lock_ = lock_folder(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cldelta::worker
