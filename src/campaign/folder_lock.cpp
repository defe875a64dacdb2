#include "campaign/folder_lock.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <random>
#include <stdexcept>

#include "process/files.h"
#include "process/output_files.h"

namespace cldelta::campaign {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lease_name = "campaign.lease";

/// Lustre says ENOSYS, and NFS without its lock manager ENOLCK.
bool means_no_locks(int error) { return error == ENOSYS || error == ENOLCK || error == EOPNOTSUPP; }

}  // namespace

bool is_leased(const fs::path& file) {
  const process::Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  return fs::exists(file.parent_path() / lease_name) ||
         (lockf(opened.get(), F_TEST, 0) != 0 && means_no_locks(errno));
}

FolderLock::FolderLock(fs::path folder, std::chrono::milliseconds patience)
    : folder_(std::move(folder)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error)
    throw std::runtime_error(
        fmt::format("cannot make the folder {}: {}", folder_.string(), error.message()));
  const fs::path path = folder_ / "campaign.lock";
  lock_ = process::Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock_) process::throw_errno("cannot write " + path.string());
  const bool is_locked = lockf(lock_.get(), F_TLOCK, 0) == 0;
  if (!is_locked && (errno == EAGAIN || errno == EACCES)) refuse();
  if (!is_locked && !means_no_locks(errno)) process::throw_errno("cannot lock " + path.string());
  // Another machine may have mounted the folder without locks.
  if (!is_locked || fs::exists(folder_ / lease_name)) take_lease(patience);
}

FolderLock::~FolderLock() {
  renewer_ = {};
  if (std::error_code ignored; is_lease() && holds_lease())
    fs::remove(folder_ / lease_name, ignored);
}

void FolderLock::refuse() const {
  throw std::runtime_error(fmt::format(
      "{} is in use by another cldelta; wait for it, or give this one a folder of its own",
      folder_.string()));
}

/// It watches for a change and reads no clock of the holder's, which may be on another machine.
void FolderLock::take_lease(std::chrono::milliseconds patience) {
  constexpr int renewals_in_patience = 15;
  const std::chrono::milliseconds period = patience / renewals_in_patience;
  const fs::path path = folder_ / lease_name;
  std::random_device entropy;
  holder_ = fmt::format("{:08x}{:08x} ", entropy(), entropy());

  const std::string first_seen = process::beginning_of(path);
  int waits = 0;
  for (; waits < renewals_in_patience; ++waits) {
    if (process::Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)))
      break;
    if (errno != EEXIST) process::throw_errno("cannot write " + path.string());
    if (const std::string seen = process::beginning_of(path); !seen.empty() && seen != first_seen)
      refuse();
    std::this_thread::sleep_for(period);
  }
  renew_lease();
  // Of several that have waited, the last to write has it.
  if (waits > 0) std::this_thread::sleep_for(2 * period);
  if (!holds_lease()) refuse();

  renewer_ = std::jthread([this, period](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    while (!alarm.wait_for(lock, stop, period, [&] { return stop.stop_requested(); })) try {
        if (holds_lease()) renew_lease();
      } catch (const std::system_error&) {
        continue;  // A full disk, which the store's next save reports.
      }
  });
}

bool FolderLock::holds_lease() const {
  return process::beginning_of(folder_ / lease_name).starts_with(holder_);
}

void FolderLock::renew_lease() {
  // Of one length, since a reader may measure one version and read the next.
  process::write_file(folder_ / lease_name, fmt::format("{}{:020}\n", holder_, ++renewals_));
}

void FolderLock::confirm() const {
  if (is_lease() && !holds_lease())
    throw std::runtime_error(fmt::format(
        "another cldelta has taken over {} while this one stood still", folder_.string()));
}

}  // namespace cldelta::campaign
