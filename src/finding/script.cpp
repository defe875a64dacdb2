#include "finding/script.h"

#include <fmt/core.h>

#include <algorithm>

#include "finding/title.h"
#include "process/shell.h"

namespace cldelta::finding {
namespace {

constexpr std::string_view script_opening =
    "#!/bin/sh\n"
    "# Exits 1 if the bug shows, 0 if it does not, and 2 if something is missing.\n";

constexpr std::string_view script_setup = R"sh(here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
cp "$here"/repro.* "$work" && cp "$here/reduced.cl" "$work/kernel.cl" && cd "$work" || exit 2
)sh";

constexpr std::string_view script_step = R"sh(step() {
  command -v "$1" >/dev/null || { echo "$1 is not installed" >&2; exit 2; }
  timeout 120 "$@" || { echo "FAILED: $*" >&2; exit 1; }
}
)sh";

std::string comment_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return "# " + text + '\n';
}

}  // namespace

std::string script_for(const Finding& finding, const device::Device& device) {
  const device::Driver& driver = device.driver;
  std::string text = std::string(script_opening) + comment_line(title_of(finding)) +
                     comment_line("Seen with " + describe(finding.device));
  if (!driver.host.empty() || !driver.command.empty())
    text += comment_line("Run it where those are installed: " + device.operating_system);
  text += script_setup;
  const bool has_program = !finding.reproducer.empty();
  // Before the driver's settings, which may preload a library.
  if (has_program) text += "\"${CC:-cc}\" repro.c -lOpenCL -o repro || exit 2\n";
  for (const std::string& setting : driver.environment)
    text += fmt::format("export {}\n", process::shell_word(setting));
  if (!device.chain.empty()) text += script_step;
  for (const launch::Words& command : commands_of(device.chain, finding.options))
    text += fmt::format("step {}\n", process::shell_line(command));
  if (!has_program) return text;
  // A registered library's name holds a version that a maintainer's need not have.
  if (driver.library.starts_with('/'))
    text += fmt::format("[ -n \"$OCL_ICD_VENDORS\" ] || export OCL_ICD_VENDORS={}\n",
                        process::shell_word(driver.library));
  return text + "./repro \"$@\"\n";
}

bool is_script(std::string_view beginning) { return beginning.starts_with(script_opening); }

}  // namespace cldelta::finding
