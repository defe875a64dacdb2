#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "launch/protocol.h"

// Mesa translates its library of builtins as it loads, which takes seconds, and keeps the result in
// the disk cache that also takes kernels. So that cache is on while the driver loads, and sealed
// before the first build. cldelta keeps what it held then, and hands that to the next workers.
namespace cldelta::worker {

/// Turns the cache on for the processes that this one starts, in a folder within `scratch`, unless
/// the environment already says whether to use one.
void direct_startup_cache(const std::string& scratch);

/// In the driver's process, from before the driver loads until it has. If the user has decided on
/// the cache, this does nothing.
class StartupCache {
 public:
  /// Fills the cache with the files of an earlier worker, if there are any.
  StartupCache(const std::string& scratch, const std::vector<launch::CachedFile>& files);

  /// What the driver wrote, once it is done writing. Nothing if the cache was filled.
  std::vector<launch::CachedFile> take_files() const;

  /// From now on nothing can be read from the cache or written to it. False if that failed.
  bool seal() const;

 private:
  std::filesystem::path folder_;  ///< Empty if the cache is not ours.
  bool was_filled_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace cldelta::worker
