#include "process/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "process/child.h"

namespace cldelta::process {

Completed run(const Command& command, const RunSettings& settings) {
  const Deadline deadline = std::chrono::steady_clock::now() + settings.timeout;
  Child child(command, Child::Group::dies_with_us, settings.cancellation);
  child.send(std::string(settings.input));
  child.end_input();
  // The end of the streams does not mark the exit, which a background process can outlast.
  while (std::chrono::steady_clock::now() < deadline &&
         (child.has_exited() ? child.read_pending() : child.wait(deadline)))
    for (std::string* text : {&child.output(), &child.errors()})
      text->resize(std::min(text->size(), settings.output_limit));

  using enum Completed::Ending;
  const bool was_cut_short = !child.has_exited();
  const Exit exit = child.finish();
  return {.ending = was_cut_short      ? timed_out
                    : exit.signal != 0 ? signalled
                                       : exited,
          .code = exit.signal != 0 ? exit.signal : exit.status,
          .output = std::move(child.output()),
          .errors = std::move(child.errors())};
}

std::string find_companion(std::string_view name) {
  const std::filesystem::path here = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const std::filesystem::path& folder : {here, here.parent_path() / "lib/cldelta"})
    if (exists(folder / name)) return folder / name;
  throw std::runtime_error(
      fmt::format("{} is missing from {}; build or install cldelta again", name, here.string()));
}

}  // namespace cldelta::process
