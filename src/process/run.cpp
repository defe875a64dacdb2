#include "process/run.h"

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <filesystem>

#include "process/cancellation.h"
#include "process/child.h"

namespace cldelta::process {
namespace {

void gather(Descriptor& stream, const pollfd& polled, std::string& text, std::size_t limit) {
  if (polled.revents != 0 && !read_some(stream.get(), text)) stream.close();
  if (text.size() > limit) text.resize(limit);
}

}  // namespace

Completed run(const Command& command, const RunSettings& settings) {
  const Cancellation* const cancellation = settings.cancellation;
  const auto deadline = std::chrono::steady_clock::now() + settings.timeout;
  Child child(command, Child::Orphaned::killed);
  std::string_view input = settings.input;
  std::string output, errors;
  bool timed_out = false;
  while (!timed_out) {
    if (input.empty()) child.input.close();
    // The end of the streams does not mark the exit, which a background process can outlast.
    const bool had_exited = child.has_exited();
    const int pause_ms = had_exited ? 0 : child.output || child.errors ? 20 : 1;
    pollfd polled[] = {{child.input.get(), POLLOUT, 0},
                       {child.output.get(), POLLIN, 0},
                       {child.errors.get(), POLLIN, 0},
                       {cancellation ? cancellation->descriptor() : -1, POLLIN, 0}};
    const int ready = poll(polled, std::size(polled), pause_ms);
    if (cancellation && cancellation->is_cancelled()) throw Cancelled();
    if (had_exited && ready == 0) break;
    if (polled[0].revents != 0 && !write_some(child.input.get(), input)) input = {};
    gather(child.output, polled[1], output, settings.output_limit);
    gather(child.errors, polled[2], errors, settings.output_limit);
    timed_out = std::chrono::steady_clock::now() >= deadline;
  }
  const bool was_cut_short = timed_out && !child.has_exited();
  Completed completed = child.finish();
  if (was_cut_short) completed.ending = Completed::Ending::timed_out;
  completed.output = std::move(output);
  completed.errors = std::move(errors);
  return completed;
}

std::string own_executable() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string find_companion(std::string_view name) {
  const std::filesystem::path here = std::filesystem::path(own_executable()).parent_path();
  for (const std::filesystem::path& folder : {here, here.parent_path() / "lib/cldelta"})
    if (exists(folder / name)) return folder / name;
  throw std::runtime_error(
      fmt::format("{} is missing from {}; build or install cldelta again", name, here.string()));
}

}  // namespace cldelta::process
