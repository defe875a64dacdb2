#include "frontend/guard.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>
#include <mutex>
#include <stdexcept>

#include "frontend/guard_helper.h"
#include "frontend/large_stack.h"
#include "process/child.h"

namespace cldelta::frontend {
namespace {

using HelperPtr = std::unique_ptr<process::Child>;

/// Helpers between jobs. There are as many as threads have needed at once.
class IdleHelpers {
 public:
  static IdleHelpers& instance() {
    static IdleHelpers helpers;
    return helpers;
  }
  /// Null if there is none.
  HelperPtr take() {
    const std::lock_guard lock(mutex_);
    if (helpers_.empty()) return nullptr;
    HelperPtr helper = std::move(helpers_.back());
    helpers_.pop_back();
    return helper;
  }
  void keep(HelperPtr helper) {
    const std::lock_guard lock(mutex_);
    helpers_.push_back(std::move(helper));
  }

 private:
  std::mutex mutex_;
  std::vector<HelperPtr> helpers_;
};

/// False if the helper has died instead. It keeps its own time.
bool replies(process::Child& helper, Reply expected) {
  std::string& output = helper.output();
  while (output.empty() && !helper.has_output_ended()) helper.wait(process::Deadline::max());
  if (!output.starts_with(static_cast<char>(expected))) return false;
  output.erase(0, 1);
  return true;
}

process::Exit end_of(process::Child& helper) {
  helper.ask_to_exit(std::chrono::seconds(5));
  const process::Exit exit = helper.finish();
  for (const int from_outside : {SIGINT, SIGTERM, SIGKILL, SIGHUP})
    if (exit.signal == from_outside) throw std::runtime_error("the parser was interrupted");
  return exit;
}

/// A helper that has begun the job, so that its death from now on is the source's doing.
HelperPtr hand_over(const std::string& job) {
  while (HelperPtr idle = IdleHelpers::instance().take()) {
    idle->send(job);
    if (replies(*idle, Reply::started)) return idle;
  }
  // By this name, it is the same program even after an upgrade has replaced the file.
  auto fresh = std::make_unique<process::Child>(process::Command{{"/proc/self/exe", helper_option}},
                                                process::Child::Group::ours);
  fresh->send(job);
  if (replies(*fresh, Reply::started)) return fresh;
  end_of(*fresh);
  throw std::runtime_error("the parser's process ends as soon as it starts\n" + fresh->errors());
}

/// What became of a helper that did the job, unless it finished.
std::optional<std::string> mishap_in_helper(const ClangJob& job) {
  HelperPtr helper = hand_over(encode_job(job));
  if (replies(*helper, Reply::survived)) {
    IdleHelpers::instance().keep(std::move(helper));
    return std::nullopt;
  }
  const process::Exit exit = end_of(*helper);
  if (const auto limit = process::memory_limit();
      leaves_clang_short(limit) && exit.status != too_slow)
    throw std::runtime_error(fmt::format(
        "Clang could not parse the source under `{}`; raise that limit", limit->setting));
  if (exit.signal == SIGXCPU)
    throw std::runtime_error("the parser used up its CPU time; raise `ulimit -t`");
  if (exit.signal != 0)
    return fmt::format("Clang {} crashed ({})", clang_version(), strsignal(exit.signal));
  switch (exit.status) {
    case too_slow: return fmt::format("Clang {} did not finish", clang_version());
    case too_large:
      throw std::runtime_error(
          "the source needs more than the limit of 1 GiB to parse; look for a macro or an "
          "initializer that expands without bound");
    default: return fmt::format("Clang {} crashed", clang_version());
  }
}

}  // namespace

std::optional<std::string> run_guarded(const ClangJob& job, Origin origin,
                                       const std::function<void()>& work) {
  if (job.source.size() > max_source_bytes)
    throw std::runtime_error(
        fmt::format("the source is larger than the limit of {} MiB", max_source_bytes >> 20));
  if (origin == Origin::foreign)
    if (auto mishap = mishap_in_helper(job)) return mishap;
  run_on_large_stack(work);
  return std::nullopt;
}

}  // namespace cldelta::frontend
