#include "worker/environment.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "family/family.h"
#include "worker/shortage.h"
#include "worker/startup_cache.h"

namespace cldelta::worker {
namespace {

/// A user's own settings override these.
void set_defaults() {
  for (const family::Family& family : family::all())
    for (const auto& settings : {family.environment.enabling, family.environment.uncached})
      for (const auto& [name, value] : settings) setenv(name, value, 0);
  // Compilers chase pointers all over their heap, which goes faster in huge pages.
  setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", 0);
}

void direct_files_to(const std::string& scratch) {
  for (const char* name : {"TMPDIR", "XDG_CACHE_HOME"}) setenv(name, scratch.c_str(), 1);
  for (const family::Family& family : family::all())
    for (const char* name : family.environment.folders) setenv(name, scratch.c_str(), 1);
}

}  // namespace

void prepare_environment(const launch::Open& open, const std::string& scratch) {
  set_defaults();

  // A driver installed under a prefix of its own may run a linker that it keeps there.
  if (const std::filesystem::path library = open.library; library.is_absolute()) {
    const char* const path = getenv("PATH");
    const std::string tools = library.parent_path().parent_path() / "bin";
    setenv("PATH", (std::string(path ? path : "/usr/bin:/bin") + ":" + tools).c_str(), 1);
  }

  for (const std::string& setting : open.environment) {
    const std::size_t equals = setting.find('=');
    setenv(setting.substr(0, equals).c_str(), setting.substr(equals + 1).c_str(), 1);
  }

  direct_files_to(scratch);
  direct_startup_cache(scratch);

  // A folder with one file is the form that both ICD loaders take. The one in CUDA appends
  // the file's name to the folder's as it is, so that ends in a slash.
  const std::filesystem::path vendors = scratch + "/vendors/";
  std::error_code seen_below;
  create_directory(vendors, seen_below);
  if (!(std::ofstream(vendors / "driver.icd") << open.library << std::endl))
    throw std::runtime_error(lack_of_room(scratch).value_or("cannot write to " + scratch));
  setenv("OCL_ICD_VENDORS", vendors.c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");
}

}  // namespace cldelta::worker
