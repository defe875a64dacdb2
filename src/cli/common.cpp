#include "cli/common.h"

#include <fmt/core.h>
#include <sched.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "process/cancellation.h"

namespace cldelta::cli {
namespace {

/// Under Slurm or taskset, fewer than the machine has.
unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

reference::FaultKind fault_kind_named(const std::string& name) {
  if (const auto kind = reference::parse_fault_kind(name)) return *kind;
  std::string known;
  for (const reference::FaultKind kind : reference::all_fault_kinds())
    known += fmt::format("{}{}", known.empty() ? "" : ", ", name_of(kind));
  throw std::runtime_error(
      fmt::format("--allow {}: no such kind; there are harmless, {}", name, known));
}

std::optional<std::vector<std::uint64_t>> sizes_given(const Arguments& arguments,
                                                      std::string_view flag) {
  const std::optional<std::string> text = arguments.text(flag);
  if (!text) return std::nullopt;
  std::vector<std::uint64_t> sizes;
  const char* const end = text->data() + text->size();
  bool well_formed = true;
  for (const char* next = text->data(); next != end && well_formed;) {
    if (std::string_view("[], x").find(*next) != std::string_view::npos) {
      ++next;
      continue;
    }
    const auto [after, error] = std::from_chars(next, end, sizes.emplace_back());
    well_formed = error == std::errc() && sizes.back() > 0;
    next = after;
  }
  if (!well_formed || sizes.empty() || sizes.size() > 3)
    throw std::runtime_error(fmt::format(
        "--{} needs one to three sizes above 0, such as 64 or 16,16, not '{}'", flag, *text));
  return sizes;
}

/// False if the text is no bound.
bool add_bound(reference::Tolerance& tolerance, const std::string& text) {
  double amount = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
  if (error != std::errc() || !std::isfinite(amount) || amount < 0) return false;
  const std::string unit = boost::to_lower_copy(boost::trim_copy(std::string(end)));
  if ((unit == "ulp" || unit == "ulps") && amount == std::floor(amount) && amount < 0x1p63)
    tolerance.ulp = static_cast<std::uint64_t>(amount);
  // A bare 4 is more likely meant as 4 ulp than as 400%.
  else if ((unit.empty() && amount < 1) || unit == "rel" || unit == "relative")
    tolerance.relative = amount;
  else if (unit == "%")
    tolerance.relative = amount / 100;
  else if (unit == "abs" || unit == "absolute")
    tolerance.absolute = amount;
  else
    return false;
  return true;
}

std::optional<reference::Tolerance> tolerance_given(const Arguments& arguments) {
  if (!arguments.has("tolerance")) return std::nullopt;
  reference::Tolerance tolerance;
  for (const std::string& list : arguments.all("tolerance")) {
    std::vector<std::string> bounds;
    for (const std::string& bound : boost::split(bounds, list, boost::is_any_of(",")))
      if (!add_bound(tolerance, boost::trim_copy(bound)))
        throw std::runtime_error(fmt::format(
            "--tolerance needs a bound such as 4ulp, 1e-3 (relative), 0.1% or 1e-6abs, not '{}'",
            bound));
  }
  return tolerance;
}

}  // namespace

std::vector<Flag> device_flags(std::string_view help) {
  return {{"device", "WHICH", std::string(help), true},
          {"device-file", "FILE",
           "devices named in TOML, with their settings, worker commands and tools"}};
}

std::vector<Flag> device_flags() {
  std::vector<Flag> flags = device_flags(
      "cpu, gpu, an id or part of a name, icd:LIBRARY, ssh:HOST[/WHICH], compiler:NAME, "
      "compilers or none; may be repeated (default: every device that works)");
  flags.push_back({"variants", "",
                   "also each device in every mode: other instruction sets, vector widths and "
                   "work-group methods"});
  return flags;
}

device::Selection device_selection(const Arguments& arguments) {
  return {arguments.all("device"), arguments.text("device-file").value_or(""),
          arguments.has("variants")};
}

std::vector<Flag> effort_flags(std::string_view timeout_help) {
  return {{"jobs,j", "N", "builds and launches at once (default: the number of cores)"},
          {"timeout", "TIME", std::string(timeout_help)}};
}

unsigned jobs_given(const Arguments& arguments) {
  return arguments.number("jobs", 1, 1024).value_or(usable_cores());
}

device::PoolSettings pool_settings(const Arguments& arguments) {
  device::PoolSettings settings;
  settings.jobs = jobs_given(arguments);
  settings.cancellation = &process::cancel_on_interrupt();
  return settings;
}

Flag allow_flag() {
  return {"allow", "KIND",
          "overlook one kind of fault, such as data-race, or the harmless ones; may be repeated",
          true};
}

reference::Settings allowing_settings(const Arguments& arguments, lang::Target target) {
  const oracle::Settings given = oracle_settings(arguments);
  return {.target = std::move(target),
          .overlooked = given.overlooked,
          .allows_harmless = given.allows_harmless};
}

std::vector<Flag> validity_flags() {
  return {
      allow_flag(),
      {"run-invalid", "", "launch a kernel even if it is invalid, or on a GPU unchecked"},
      {"keep-hung-gpu", "", "go on using a GPU after a kernel has hung on it"},
      {"step-limit", "N", "steps after which the reference gives up on a kernel"},
      {"tolerance", "BOUND",
       "also allow floats that are this near: 4ulp, 1e-3 (relative) or 1e-6abs; may be repeated",
       true}};
}

void allow(oracle::Settings& settings, const std::string& name) {
  if (name == "harmless")
    settings.allows_harmless = true;
  else
    settings.overlooked.push_back(fault_kind_named(name));
}

oracle::Settings oracle_settings(const Arguments& arguments) {
  oracle::Settings settings;
  settings.timeout = arguments.duration("timeout").value_or(settings.timeout);
  for (const std::string& name : arguments.all("allow")) allow(settings, name);
  settings.run_invalid = arguments.has("run-invalid");
  settings.keep_hung_gpu = arguments.has("keep-hung-gpu");
  settings.step_limit = arguments.number("step-limit", 1).value_or(settings.step_limit);
  settings.tolerance = tolerance_given(arguments);
  return settings;
}

std::vector<Flag> launch_flags() {
  return {{"global", "X[,Y[,Z]]", "the global size"},
          {"local", "X[,Y[,Z]]", "the local size"},
          {"kernel", "NAME", "the kernel to launch, where the file has several"},
          {"options", "TEXT", "the build options"},
          {"arg", "NAME=TOML", "one argument, as in a case's header; may be repeated", true}};
}

cases::Overrides launch_overrides(const Arguments& arguments) {
  return {sizes_given(arguments, "global"), sizes_given(arguments, "local"),
          arguments.text("kernel"), arguments.text("options"), arguments.all("arg")};
}

}  // namespace cldelta::cli
