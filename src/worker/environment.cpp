#include "worker/environment.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace cldelta::worker {
namespace {

/// What a user's own setting overrides.
constexpr const char* default_settings[][2] = {
    {"RUSTICL_ENABLE", "llvmpipe,iris,radeonsi,asahi"},
    {"LP_CL", "1"},
    {"POCL_KERNEL_CACHE", "0"},
    {"MESA_SHADER_CACHE_DISABLE", "true"},
    {"CUDA_CACHE_DISABLE", "1"},
    {"NEO_CACHE_PERSISTENT", "0"},
    {"AMD_COMGR_CACHE", "0"},
    // Compilers chase pointers all over their heap, which goes faster in huge pages.
    {"GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"},
};

}  // namespace

void prepare_environment(const launch::Open& open, const std::string& scratch) {
  for (const auto& [name, value] : default_settings) setenv(name, value, 0);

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

  for (const char* name : {"TMPDIR", "XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"})
    setenv(name, scratch.c_str(), 1);

  // A folder with one file is the form that both ICD loaders take. The one in CUDA appends
  // the file's name to the folder's as it is, so that ends in a slash.
  const std::filesystem::path vendors = scratch + "/vendors/";
  create_directory(vendors);
  std::ofstream(vendors / "driver.icd") << open.library << '\n';
  setenv("OCL_ICD_VENDORS", vendors.c_str(), 1);
  unsetenv("OCL_ICD_FILENAMES");
}

}  // namespace cldelta::worker
