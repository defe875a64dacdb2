#include "worker/tools.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "family/phrases.h"
#include "launch/experiment.h"
#include "process/spawn.h"
#include "worker/crash_report.h"
#include "worker/stack_dump.h"

namespace cldelta::worker {
namespace {

struct ToolRun {
  int wait_status = 0;
  std::string printed;  ///< The start of its two streams, which holds the first error.
};

bool wants_transcript() { return std::getenv(launch::transcript_variable) != nullptr; }

ToolRun run_tool(const launch::Words& words, const std::string& folder) {
  const std::size_t most_kept = wants_transcript() ? launch::most_transcript_bytes : 128 << 10;
  const process::Descriptor null(open("/dev/null", O_RDONLY | O_CLOEXEC));
  process::Pipe text = process::make_pipe();
  // It stays in this process's group, which the supervisor kills at the time limit.
  const int pid = process::spawn({.program = words.at(0),
                                  .arguments = words,
                                  .folder = folder,
                                  .descriptors = {null.get(), text.writer.get(), text.writer.get()},
                                  .leads_group = false});
  text.writer.close();
  ToolRun run;
  while (process::read_some(text.reader.get(), run.printed))
    run.printed.resize(std::min(run.printed.size(), most_kept));
  while (waitpid(pid, &run.wait_status, 0) < 0 && errno == EINTR) continue;
  return run;
}

void explain_failure(ToolRun run, const std::string& scratch, launch::Outcome& outcome) {
  // What a shell, and the dynamic linker, exit with when a program cannot be started.
  constexpr int not_executable = 126, not_found = 127;
  // These compilers catch their own crashes, and exit with an error.
  const family::Phrases caught = {"stack dump:",      "please submit a bug report",
                                  "panicked at",      "internal compiler error",
                                  "error in backend", "llvm error:"};
  const int code = WIFEXITED(run.wait_status) ? WEXITSTATUS(run.wait_status) : 0;
  if (code == not_executable || code == not_found) {
    outcome.status = launch::Status::unsupported;
    outcome.log =
        "cannot run " + outcome.tool + ": " + run.printed.substr(0, run.printed.find('\n'));
  } else if (WIFSIGNALED(run.wait_status) || caught.found_in_any_case(run.printed)) {
    std::vector<launch::Frame> stack = take_stack_dump(run.printed);
    outcome.diagnostics = std::move(run.printed);
    explain_death({.wait_status = run.wait_status}, scratch, outcome);
    outcome.crash.stack = std::move(stack);
  } else {
    outcome.status = launch::Status::refused;
    outcome.log = std::move(run.printed);
  }
}

}  // namespace

std::string run_tools(const launch::Build& build, const std::string& scratch,
                      const std::function<void(const std::string& tool)>& announce,
                      launch::Outcome& outcome) {
  const std::filesystem::path folder = scratch + "/tools";
  std::error_code seen_below;
  remove_all(folder, seen_below);
  create_directory(folder, seen_below);
  if (!(std::ofstream(folder / launch::tool_source) << build.source << std::flush)) {
    outcome.status = launch::Status::lost;
    outcome.log =
        "cannot write to " + scratch + "; free some room, or set TMPDIR to another folder";
    return {};
  }
  for (const launch::Words& words : build.tools) {
    outcome.tool = words.at(0);
    announce(outcome.tool);
    ToolRun run;
    try {
      run = run_tool(words, folder);
    } catch (const std::system_error& error) {
      outcome.status = launch::Status::unsupported;
      outcome.log = error.what();
      return {};
    }
    if (wants_transcript())
      outcome.transcript += std::exchange(run.printed, launch::without_pass_log(run.printed));
    if (run.wait_status != 0) {
      explain_failure(std::move(run), scratch, outcome);
      return {};
    }
    outcome.log += run.printed;
  }
  outcome.tool.clear();
  std::ostringstream output;
  output << std::ifstream(folder / launch::tool_output, std::ios::binary).rdbuf();
  return std::move(output).str();
}

}  // namespace cldelta::worker
