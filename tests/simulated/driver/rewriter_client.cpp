#include "simulated/driver/rewriter_client.h"

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/spawn.h"

namespace cldelta::simulated {
namespace {

struct Rewriter {
  process::Descriptor questions;
  process::Descriptor answers;
  pid_t pid = -1;
};

Rewriter start_rewriter() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&start_rewriter), &library);
  std::string program = library.dli_fname;
  program.replace(program.rfind('/') + 1, program.npos, "../bin/simulated-rewriter");

  process::Pipe in = process::make_pipe(), out = process::make_pipe();
  // Built with a sanitizer it needs more than the worker's cap, which such a build leaves soft.
  rlimit capped{};
  getrlimit(RLIMIT_DATA, &capped);
  const rlimit lifted{capped.rlim_max, capped.rlim_max};
  setrlimit(RLIMIT_DATA, &lifted);
  Rewriter rewriter{std::move(in.writer), std::move(out.reader)};
  // The sandbox allows no new process group.
  rewriter.pid = process::spawn({.program = program,
                                 .arguments = {program},
                                 .descriptors = {in.reader.get(), out.writer.get(), STDERR_FILENO},
                                 .leads_group = false});
  setrlimit(RLIMIT_DATA, &capped);
  return rewriter;
}

}  // namespace

Plan plan_for(const Source& source) {
  static std::optional<Rewriter> rewriter;
  if (!rewriter) rewriter = start_rewriter();
  send(rewriter->questions.get(), source);
  if (auto plan = receive<Plan>(rewriter->answers.get())) return std::move(*plan);
  waitpid(rewriter->pid, nullptr, 0);
  rewriter.reset();
  return {.effects = {{.mishap = Mishap::abort, .message = "simulated-rewriter died"}}};
}

}  // namespace cldelta::simulated
