#include "interop/capture.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <charconv>
#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>

#include "case/limits.h"
#include "cli/capture_check.h"
#include "cli/command.h"
#include "cli/output.h"

namespace cldelta::cli {
namespace {

std::pair<std::uint64_t, std::uint64_t> launch_range(const std::string& text) {
  std::uint64_t first = 0;
  const char* const end = text.data() + text.size();
  const char* rest = std::from_chars(text.data(), end, first).ptr;
  std::uint64_t last = first;
  if (*rest == '-') {
    last = UINT64_MAX;
    rest = std::from_chars(rest + 1, end, last).ptr;
  }
  if (rest != end || first == 0 || last < first)
    throw std::runtime_error(fmt::format(
        "--launch takes a number from 1, or a range such as 5-9 or 100-, not '{}'", text));
  return {first, last};
}

std::string remark_on(const interop::CapturedCase& saved) {
  if (saved.refusal) return fmt::format(" (a build that failed: {})", *saved.refusal);
  if (saved.steps.size() > 1) return fmt::format(" ({} steps)", saved.steps.size());
  return saved.launch ? "" : " (the build alone)";
}

// The program's stdout is its own, so all of this goes to stderr.
void note_capture(const Output& output, const interop::Capture& capture) {
  for (const interop::CapturedCase& saved : capture.cases) {
    output.note(fmt::format("saved {}{}", saved.file, remark_on(saved)));
    if (!saved.ending.empty()) output.note("  " + saved.ending);
  }
  for (const interop::Uncaptured& left : capture.uncaptured)
    output.note(fmt::format("not saved: launch {}{} of {}: {}", left.first_launch,
                            left.count > 1 ? fmt::format(" and {} more", left.count - 1) : "",
                            left.kernel, left.reason));
  if (capture.was_attached)
    output.note(fmt::format("launches: {}, cases saved: {}, repeats skipped: {}", capture.launches,
                            capture.cases.size(), capture.repeats));
  else
    output.note(
        "nothing was captured: the program made no OpenCL call, or its ICD loader takes no "
        "layers; preload one that does, such as ocl-icd 2.3, with LD_PRELOAD");
  if (capture.signal != 0)
    output.note(fmt::format(
        "the program died ({}){}", strsignal(capture.signal),
        capture.launches ? fmt::format("; its last launch was number {}", capture.launches) : ""));
}

report::Json capture_json(const interop::Capture& capture) {
  using report::Json;
  Json::array_t cases, uncaptured;
  for (const interop::CapturedCase& saved : capture.cases)
    cases.push_back(Json{{"file", saved.file},
                         {"kernel", saved.launch ? Json(saved.kernel) : Json()},
                         {"launch", saved.launch ? Json(saved.launch) : Json()},
                         {"steps", saved.steps.empty() ? Json() : Json(saved.steps)}});
  for (const interop::Uncaptured& left : capture.uncaptured)
    uncaptured.push_back(Json{{"kernel", left.kernel},
                              {"reason", left.reason},
                              {"first_launch", left.first_launch},
                              {"count", left.count}});
  return Json{{"cases", std::move(cases)},
              {"first_wrong_launch", Json()},
              {"not_saved", std::move(uncaptured)},
              {"launches", capture.launches},
              {"repeats", capture.repeats},
              {"exit_status", capture.signal ? Json() : Json(capture.exit_status)},
              {"signal", capture.signal ? Json(capture.signal) : Json()}};
}

/// Ends as the program did, for whoever waits for it, but with no core file beside the program's.
void die_of(int signal) {
  std::fflush(nullptr);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::vector<Flag> checking_flags() {
  std::vector<Flag> flags = device_flags(
      "where to look for the program's device, to run a failing launch again (default: "
      "everywhere)");
  for (const Flag& flag : validity_flags()) flags.push_back(flag);
  flags.push_back(
      {"timeout", "TIME", "for each build and launch that is run again (default: 30s)"});
  flags.push_back({"jobs", "N", "cores for judging a long launch (default: all)"});
  flags.push_back(sample_flag());
  return flags;
}

int run_capture(const Arguments& arguments) {
  const Output output(arguments);
  interop::CaptureSettings settings{.folder = arguments.required("output"),
                                    .kernels = arguments.all("kernel"),
                                    .output_to_stderr = arguments.has("json")};
  for (const std::string& range : arguments.all("launch"))
    settings.launches.push_back(launch_range(range));
  settings.as_sequence = arguments.has("sequence");
  if (settings.as_sequence && (arguments.has("check") || arguments.has("limit")))
    throw std::runtime_error(
        "--sequence takes neither --check nor --limit; choose its launches with --launch, and give "
        "the saved case to `cldelta check`");
  if (settings.as_sequence && settings.launches.empty()) settings.launches = {{1, UINT64_MAX}};
  if (const auto limit = arguments.number("limit", 1)) settings.cases_per_kernel = *limit;
  if (const auto mebibytes = arguments.number("max-mib", 1, cases::max_data_bytes >> 20))
    settings.bytes_per_launch = *mebibytes << 20;
  if (arguments.operands().empty())
    throw std::runtime_error("name the program after --, as in: cldelta capture -o cases -- ./app");

  std::optional<CaptureCheck> check;
  if (arguments.has("check")) {
    check.emplace(arguments, output);
    settings.keeps = [&](const interop::CapturedCase& saved) { return check->judge(saved); };
    if (!arguments.has("limit")) settings.cases_per_kernel = UINT64_MAX;
  }
  for (const Flag& flag : checking_flags())
    if (!check && arguments.has(flag.name))
      throw std::runtime_error(fmt::format("--{} needs --check", flag.name));

  const interop::Capture capture = interop::capture_program(arguments.operands(), settings);
  note_capture(output, capture);
  report::Json document = capture_json(capture);
  if (check) check->finish(capture, document);
  output.finish(document);
  if (capture.signal != 0) die_of(capture.signal);
  return capture.signal != 0 ? 128 + capture.signal : capture.exit_status;
}

}  // namespace

Command capture_command() {
  return {
      .name = "capture",
      .usage = "-o DIR [FLAG...] -- PROGRAM ARGS...",
      .summary = "save the kernel launches of an unmodified program as cases",
      .example =
          "cldelta capture -o cases -- python3 simulate.py\n"
          "cldelta capture --check -o cases -- ./app in.png\n"
          "cldelta capture -o cases --kernel 'blur*' --launch 100-110 -- ./app in.png\n"
          "cldelta capture -o cases --sequence --launch 5-20 -- ./app in.png",
      .flags =
          {{{"output,o", "DIR", "the folder for the cases"},
            {"check", "", "judge what each launch returned, and name the first wrong one"},
            {"kernel", "NAME", "only this kernel; * and ? are wildcards; may be repeated", true},
            {"launch", "N[-M]",
             "only these launches, counted over all kernels from 1; N- is all from N on; may "
             "be repeated",
             true},
            {"sequence", "", "save the launches as the steps of one case, which share its buffers"},
            {"limit", "N", "save at most N launches of each kernel (default: 10)"},
            {"max-mib", "N", "skip a launch with more than N MiB of buffers (default: 256)"}},
           checking_flags(),
           output_flags()},
      .run = run_capture};
}

}  // namespace cldelta::cli
