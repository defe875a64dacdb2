#include "worker/shortage.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <vector>

#include "process/descriptor.h"
#include "process/limits.h"

namespace cldelta::worker {
namespace {

/// A driver may have removed its half-written files by the time that its failure is seen, so the
/// test is for far more than one build needs.
constexpr std::uint64_t room_bytes = 16 << 20;
constexpr int room_files = 16;
/// More than LLVM's library, or the largest stack of a thread.
constexpr std::uint64_t memory_headroom = 320 << 20;

/// The error that making so many files and bytes runs into, which covers quotas too; or 0.
int try_to_fill(const std::string& scratch) {
  std::vector<process::Descriptor> files;
  for (int made = 0; made < room_files; ++made) {
    std::string name = scratch + "/roomXXXXXX";
    if (!files.emplace_back(mkostemp(name.data(), O_CLOEXEC))) return errno;
    unlink(name.c_str());
  }
  return posix_fallocate(files.front().get(), 0, room_bytes);
}

bool has_said(const launch::Outcome& outcome, int error) {
  const char* const text = std::strerror(error);
  return outcome.log.find(text) != std::string::npos ||
         outcome.diagnostics.find(text) != std::string::npos;
}

std::string no_room(const std::string& scratch, int error) {
  return "there is too little room for the driver's files in " +
         std::filesystem::path(scratch).parent_path().string() + " (" + std::strerror(error) +
         "); free some, or set TMPDIR to another folder";
}

std::optional<std::string> shortage_behind(const launch::Outcome& outcome,
                                           const std::string& scratch, int error_at_crash) {
  const auto met = [&](int error) { return error == error_at_crash || has_said(outcome, error); };
  for (const int error : {ENOSPC, EDQUOT})
    if (met(error)) return no_room(scratch, error);
  if (met(EMFILE) || met(ENFILE)) return "the driver could open no more files; raise `ulimit -n`";
  // Waiting on a lock leaves this in errno too, so only the driver's words count.
  if (has_said(outcome, EAGAIN))
    return "the driver could start no more threads or processes; raise `ulimit -u` and `ulimit -v`";
  if (outcome.crash.signal == SIGXCPU) return "the driver used up its CPU time; raise `ulimit -t`";
  if (outcome.crash.signal == SIGSEGV && process::stack_limit() < process::usual_stack_bytes)
    return "the driver crashed with a stack of under 8 MiB; raise `ulimit -s`";
  return lack_of_room(scratch);
}

}  // namespace

std::optional<std::string> lack_of_room(const std::string& scratch) {
  rlimit file_size{};
  getrlimit(RLIMIT_FSIZE, &file_size);
  if (file_size.rlim_cur < room_bytes)
    return "the driver's files may be too large; raise `ulimit -f`";
  const int error = try_to_fill(scratch);
  return error ? std::optional(no_room(scratch, error)) : std::nullopt;
}

void excuse_for_shortage(launch::Outcome& outcome, const std::string& scratch, int error) {
  using launch::Status;
  if (outcome.status == Status::out_of_memory) {
    const std::optional<process::MemoryLimit> limit = process::memory_limit();
    outcome.log = limit ? "raise the limit of `" + limit->setting + "`" : "";
  }
  // A driver without its hardware has no platform, whatever the state of the machine.
  const bool is_absent = outcome.status == Status::api_error && outcome.call == "clGetPlatformIDs";
  if (is_absent || (outcome.status != Status::refused && outcome.status != Status::api_error &&
                    outcome.status != Status::crashed))
    return;
  if (std::optional<std::string> shortage = shortage_behind(outcome, scratch, error)) {
    outcome.status = Status::lost;
    outcome.log = std::move(*shortage);
  }
}

bool is_near_outside_memory_limit() {
  static const bool is_limited = process::memory_limit().has_value();
  return is_limited && !process::can_allocate(memory_headroom);
}

}  // namespace cldelta::worker
