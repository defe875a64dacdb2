#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <thread>

#include "process/descriptor.h"

namespace cldelta::campaign {

/// Whether the writer of this file's folder has a lease, or would need one. Locks on the file then
/// keep nobody apart.
bool is_leased(const std::filesystem::path& file);

/// Makes this process the one writer of a campaign's folder. It takes a POSIX lock, which goes with
/// the process however that ends. A file system without locks, such as Lustre unless it is mounted
/// with `flock`, gets a lease: a file that its holder keeps changing.
class FolderLock {
 public:
  /// Makes the folder if there is none. Throws if another process writes to it. A lease that stays
  /// unchanged for `patience` is a dead process's, and is taken over.
  explicit FolderLock(std::filesystem::path folder,
                      std::chrono::milliseconds patience = std::chrono::seconds(30));
  ~FolderLock();

  bool is_lease() const { return !holder_.empty(); }
  /// Throws if the lease was taken over, as happens to a process that is suspended for long.
  void confirm() const;

 private:
  void take_lease(std::chrono::milliseconds patience);
  bool holds_lease() const;
  void renew_lease();
  [[noreturn]] void refuse() const;

  std::filesystem::path folder_;
  process::Descriptor lock_;
  std::string holder_;  ///< Random; the lease begins with it.
  std::uint64_t renewals_ = 0;
  std::jthread renewer_;
};

}  // namespace cldelta::campaign
