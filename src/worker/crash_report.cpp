#include "worker/crash_report.h"

#include <sys/wait.h>

#include <algorithm>
#include <cerrno>
#include <sstream>

#include "family/family.h"
#include "process/limits.h"
#include "worker/shortage.h"
#include "worker/stack_dump.h"

namespace cldelta::worker {
namespace {

using family::any_reads;
using family::Phrases;
using family::Reading;

std::vector<launch::Frame> read_frames(std::istream& record, const std::string& scratch) {
  std::vector<launch::Frame> stack;
  std::uint64_t offset = 0;
  for (std::string symbol, path; std::getline(record >> offset >> symbol >> std::ws, path);) {
    // A kernel's addresses and names differ from run to run.
    if (path == "-" || path.starts_with(scratch))
      stack.emplace_back();
    else
      stack.push_back(
          {path.substr(path.rfind('/') + 1), symbol == "-" ? "" : demangled(symbol), offset});
  }
  return stack;
}

bool is_in_compiler(const launch::Outcome& outcome) {
  if (outcome.phase == launch::Phase::build) return true;
  if (outcome.phase == launch::Phase::start || outcome.phase == launch::Phase::collect)
    return false;
  const auto& stack = outcome.crash.stack;
  if (!stack.empty() && stack[0].module.empty()) return false;
  const auto is_compiler = [](const launch::Frame& frame) {
    return Phrases{"LLVM", "clang"}.found_in(frame.module) ||
           Phrases{"llvm::"}.found_in(frame.symbol) ||
           any_reads(&Reading::compiler_modules, frame.module) ||
           any_reads(&Reading::compiler_symbols, frame.symbol);
  };
  return std::any_of(stack.begin(), stack.end(), is_compiler) ||
         Phrases{"LLVM ERROR"}.found_in(outcome.diagnostics) ||
         any_reads(&Reading::compiler_failures, outcome.diagnostics);
}

/// The crash handler checks the memory that is left, but a driver's own handler may run in its
/// place.
bool may_have_met_outside_limit(const Death& death, const launch::Outcome& outcome) {
  constexpr std::uint64_t ample_bytes = std::uint64_t{4} << 30;
  const std::optional<process::MemoryLimit> limit = process::memory_limit();
  return limit && limit->bytes < ample_bytes &&
         (death.record.empty() || outcome.phase == launch::Phase::start);
}

bool tells_of_failed_allocation(std::string_view diagnostics) {
  return Phrases{"bad_alloc", "out of memory"}.found_in(diagnostics) ||
         any_reads(&Reading::allocation_failures, diagnostics);
}

}  // namespace

void explain_death(const Death& death, const std::string& scratch, launch::Outcome& outcome) {
  std::istringstream record(death.record);
  int signal = WIFSIGNALED(death.wait_status) ? WTERMSIG(death.wait_status) : 0;
  int error = 0;
  // The record has the first signal; the handler may have died of a second, or hung.
  if (!death.record.empty()) record >> signal >> error;

  if (death.timed_out && death.record.empty()) {
    outcome.status = launch::Status::timed_out;
  } else if (death.was_near_memory_cap || error == ENOMEM ||
             may_have_met_outside_limit(death, outcome) ||
             tells_of_failed_allocation(outcome.diagnostics)) {
    outcome.status = launch::Status::out_of_memory;
  } else if (signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP) {
    outcome.status = launch::Status::lost;
    outcome.log = "the worker was killed from outside, perhaps for want of memory";
  } else {
    outcome.status = launch::Status::crashed;
    outcome.crash = {.signal = signal,
                     .exit_status = signal == 0 ? WEXITSTATUS(death.wait_status) : 0,
                     .stack = read_frames(record, scratch)};
    outcome.crash.in_compiler = is_in_compiler(outcome);
  }
  excuse_for_shortage(outcome, scratch, error);
}

}  // namespace cldelta::worker
