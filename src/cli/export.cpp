#include "interop/export.h"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "case/source.h"
#include "cli/command.h"
#include "cli/common.h"
#include "cli/output.h"
#include "interop/exported.h"
#include "interop/load.h"
#include "process/interruptible.h"

namespace cldelta::cli {
namespace {

/// That of the one device named, or else the one that allows the most results.
lang::Target export_target(const Arguments& arguments) {
  if (!arguments.has("device") && !arguments.has("device-file")) return {.float_denormals = false};
  device::Pool pool(pool_settings(arguments));
  const std::vector<device::Device> devices =
      device::select_devices(pool, device_selection(arguments));
  if (devices.size() != 1)
    throw std::runtime_error(
        "--device must select one device here; `cldelta devices` lists their ids");
  return devices.front().target;
}

int run_export(const Arguments& arguments) {
  if (arguments.operands().size() != 1)
    throw std::runtime_error("export takes one case: cldelta export CASE --format c -o repro.c");
  const std::string& file = arguments.operands().front();
  const std::string format = arguments.required("format");
  const auto exporter = format == "c"          ? interop::export_c
                        : format == "pyopencl" ? interop::export_pyopencl
                        : format == "piglit"   ? interop::export_piglit
                                               : nullptr;
  if (!exporter)
    throw std::runtime_error(fmt::format("--format is c, pyopencl or piglit, not '{}'", format));
  const std::string path = arguments.required("output");
  Output output(arguments);

  const lang::Target target = export_target(arguments);
  const std::vector<interop::Loaded> loaded =
      interop::load_cases(file, target, launch_overrides(arguments));
  if (loaded.size() > 1)
    throw std::runtime_error(
        fmt::format("{} holds {} cases; choose with --kernel, or part them with `cldelta import`",
                    file, loaded.size()));
  output.files().protect(loaded[0].test.files);
  output.files().check(path);
  for (const std::string& assumption : loaded[0].assumptions) output.say("assumed " + assumption);
  if (loaded[0].guessed_fault)
    throw std::runtime_error(fmt::format("{}: {}", file, *loaded[0].guessed_fault));

  const cases::Case test = process::interruptibly(
      [given = loaded[0].test, target] { return interop::with_right_answer(given, target); });
  interop::ExportSettings settings{.description = std::filesystem::path(file).filename().string() +
                                                  std::string(interop::export_credit)};
  if (const auto timeout = arguments.duration("timeout"))
    settings.timeout_seconds = std::chrono::ceil<std::chrono::seconds>(*timeout).count();
  output.files().write(path, exporter(test, settings), interop::is_exported);
  const bool judges = !test.expectations.empty();
  output.say(fmt::format(
      "wrote {}{}", path,
      judges ? "" : "; it has no results to compare, and tests only that nothing fails"));
  output.finish(report::Json{{"file", path},
                             {"format", format},
                             {"compares_results", judges},
                             {"assumed", loaded[0].assumptions}});
  return 0;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .usage = "CASE --format c|pyopencl|piglit -o PATH [FLAG...]",
          .summary = "write a case as a program or test that needs no cldelta",
          .example =
              "cldelta export reduced.cl --format c -o repro.c\n"
              "cldelta export reduced.cl --format piglit -o tests/cl/program/execute/bug.cl",
          .flags = {{{"format", "FORMAT", "c, pyopencl or piglit"},
                     {"output,o", "PATH", "the file to write"}},
                    launch_flags(),
                    device_flags("allow the results of this one device (default: of any)"),
                    effort_flags("for the exported C or PyOpenCL program (default: 60s)"),
                    output_flags()},
          .run = run_export};
}

}  // namespace cldelta::cli
