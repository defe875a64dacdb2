#include "interop/export.h"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>

#include "case/features.h"
#include "case/source.h"
#include "cli/command.h"
#include "cli/common.h"
#include "cli/output.h"
#include "interop/exported.h"
#include "interop/load.h"
#include "lang/builtin_calls.h"
#include "oracle/oracle.h"
#include "process/interruptible.h"

namespace cldelta::cli {
namespace {

std::optional<device::Device> named_device(const Arguments& arguments, device::Pool& pool) {
  if (!arguments.has("device") && !arguments.has("device-file")) return std::nullopt;
  const std::vector<device::Device> devices =
      device::select_devices(pool, device_selection(arguments));
  if (devices.size() != 1)
    throw std::runtime_error(
        "--device must select one device here; `cldelta devices` lists their ids");
  return devices.front();
}

/// Gives `target` the optional features, such as half, without which the source is rejected.
std::vector<interop::Loaded> load_with_features(const std::string& file, lang::Target& target,
                                                const cases::Overrides& overrides) {
  std::vector<interop::Loaded> loaded = interop::load_cases(file, target, overrides);
  const cases::Case& first = loaded.at(0).test;
  if (cases::shortfall_of(target, first).features.empty()) return loaded;
  target = cases::with_every_feature(target, first);
  return interop::load_cases(file, target, overrides);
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

  device::Pool pool(pool_settings(arguments));
  const std::optional<device::Device> device = named_device(arguments, pool);
  // With no device, the target is the one that allows the most results.
  lang::Target target = device ? device->target : lang::Target{.float_denormals = false};
  const std::vector<interop::Loaded> loaded =
      load_with_features(file, target, launch_overrides(arguments));
  if (loaded.size() > 1)
    throw std::runtime_error(
        fmt::format("{} holds {} cases; choose with --kernel, or part them with `cldelta import`",
                    file, loaded.size()));
  output.files().protect(loaded[0].test.files);
  output.files().check(path);
  for (const std::string& assumption : loaded[0].assumptions) output.say("assumed " + assumption);
  if (loaded[0].guessed_fault && !arguments.has("allow"))
    throw std::runtime_error(fmt::format("{}: {}", file, *loaded[0].guessed_fault));

  const cases::Case& given = loaded[0].test;
  const bool asks_device =
      device && target == device->target && lang::uses_sub_groups(given.program);
  const cases::Case test =
      asks_device
          ? interop::with_right_answer(
                oracle::Oracle(pool, oracle_settings(arguments)).examine(given, *device))
          : process::interruptibly([given, allowing = allowing_settings(arguments, target)] {
              return interop::with_right_answer(given, allowing);
            });
  interop::ExportSettings settings{.description = std::filesystem::path(file).filename().string() +
                                                  std::string(interop::export_credit)};
  if (const auto timeout = arguments.duration("timeout"))
    settings.timeout_seconds = std::chrono::ceil<std::chrono::seconds>(*timeout).count();
  output.files().write(path, exporter(test, settings), interop::is_exported);
  if (const auto& sub_groups = test.expected_sub_groups; sub_groups && !asks_device)
    output.say(
        fmt::format("assumed sub-groups of {}; a device with others is skipped, and --device takes "
                    "a device's own",
                    sub_groups->size));
  if (test.expected_printout && format == "piglit")
    output.say("piglit does not compare what the kernel prints");
  const bool judges = !test.expectations.empty() || (test.expected_printout && format != "piglit");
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
                     {"output,o", "PATH", "the file to write"},
                     allow_flag()},
                    launch_flags(),
                    device_flags("allow the results of this one device (default: of any)"),
                    effort_flags("for the exported C or PyOpenCL program (default: 60s)"),
                    output_flags()},
          .run = run_export};
}

}  // namespace cldelta::cli
