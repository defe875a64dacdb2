#include "oracle/interpret.h"

#include <fmt/ranges.h>

#include <boost/algorithm/string/predicate.hpp>
#include <csignal>

#include "lang/build_options.h"
#include "lang/builtins.h"
#include "lang/queries.h"
#include "oracle/device_launch.h"
#include "oracle/driver_log.h"
#include "oracle/float_freedoms.h"
#include "oracle/judge_launch.h"
#include "oracle/limits.h"
#include "oracle/signature.h"

namespace cldelta::oracle {
namespace {

using launch::Phase;
using launch::Status;

void decide(DeviceResult& result, Verdict verdict, Signature signature, std::string message) {
  result.verdict = verdict;
  result.signature = std::move(signature);
  result.obstacle.reset();
  result.message = std::move(message);
}

void leave_undecided(DeviceResult& result, Obstacle obstacle, std::string message) {
  decide(result, Verdict::undecided, {}, std::move(message));
  result.obstacle = obstacle;
}

std::vector<std::string> function_names(const cases::Case& test, const std::string& prefix) {
  std::vector<std::string> names = {prefix + test.launch().kernel};
  for (const lang::NodePtr& declaration : test.program.declarations)
    if (declaration->is<lang::Function>()) names.push_back(prefix + lang::name_of(*declaration));
  return names;
}

/// Two tools of a chain have different bugs, even where their words are alike.
Signature of_tool(const launch::Outcome& outcome, const Signature& signature) {
  if (outcome.tool.empty()) return signature;
  return Signature(device::tool_name(outcome.tool) + ": " + signature.text());
}

/// What a failure would be if the case were beyond doubt and within the device's limits.
void read_failure(DeviceResult& result, const std::vector<std::string>& names) {
  const launch::Outcome& outcome = result.outcome;
  const std::string what = launch::describe(outcome);
  const std::string words = last_words(outcome.diagnostics);
  const std::string& log = failure_log(outcome);
  if (outcome.phase == Phase::start || outcome.status == Status::lost)
    return leave_undecided(result, Obstacle::no_worker,
                           with_detail(what, "the case had no part in this"));
  switch (outcome.status) {
    case Status::api_error:
      // Some drivers finish compiling only when the kernel object is made.
      if (outcome.phase != Phase::build && outcome.call != "clCreateKernel")
        return decide(result, Verdict::runtime_error, Signature(launch::error_name(outcome.error)),
                      with_detail(what, first_error(outcome.log)));
      [[fallthrough]];
    case Status::refused:
      return decide(
          result, Verdict::build_failure,
          of_tool(outcome, lines_of(log).empty() ? Signature(what) : log_signature(log, names)),
          with_detail(what, first_error(log)));
    case Status::crashed:
      if (outcome.crash.signal == SIGSYS)
        return leave_undecided(result, Obstacle::sandbox,
                               "the driver made a system call that the sandbox forbids");
      decide(result, outcome.crash.in_compiler ? Verdict::compiler_crash : Verdict::runtime_error,
             of_tool(outcome, crash_signature(outcome, names)), what);
      if (outcome.crash.in_compiler || !words.empty())
        result.message += "\n" + (words.empty() ? result.signature.text() : words);
      return;
    case Status::timed_out:
      return decide(result, Verdict::hang,
                    of_tool(outcome, Signature(outcome.phase == Phase::build ? "build" : "launch")),
                    what);
    case Status::unsupported: return decide(result, Verdict::unsupported, {}, what);
    case Status::out_of_memory: return leave_undecided(result, Obstacle::out_of_memory, what);
    case Status::stray_write:
      return decide(result, Verdict::runtime_error, Signature("stray write"), what);
    default: return leave_undecided(result, Obstacle::no_worker, what);
  }
}

void read_results(DeviceResult& result, const Examined& examined, const device::Device& device,
                  const std::optional<reference::Tolerance>& tolerance) {
  judge_launch(result, examined, device, tolerance);
  if (result.verdict != Verdict::wrong_result) return;
  // Oclgrind gives up on a kernel that it cannot interpret, and still reports success.
  if (const std::string words = last_words(result.outcome.diagnostics); !words.empty())
    decide(result, Verdict::runtime_error, log_signature(words), "gave up on the kernel\n" + words);
}

/// What the source tells a compiler that the reference does not model.
std::optional<std::string> doubt_about_source(const Examined& examined) {
  for (const reference::Doubt& doubt : examined.run.doubts)
    if (doubt.reach == reference::Doubt::Reach::source) return doubt.message;
  return std::nullopt;
}

/// Which overload `sin(1)` means depends on which others a driver declares.
bool converts_a_builtins_argument(const lang::Program& program) {
  bool converts = false;
  lang::walk(program, [&](const lang::Node& node) {
    if (!node.is<lang::BuiltinCall>()) return;
    const lang::Builtin* builtin = lang::find_builtin(node.as<lang::BuiltinCall>().name);
    if (!builtin || !builtin->is_pure || builtin->family == lang::Family::work_item) return;
    for (const lang::NodePtr& argument : node.children)
      converts |= argument->type.is_numeric() &&
                  lang::strip_implicit(*argument).type.scalar != argument->type.scalar;
  });
  return converts;
}

/// Why the kernel, or cldelta, may be behind what looks like the device's fault.
std::optional<std::string> reason_for_doubt(const Examined& examined, const device::Device& device,
                                            const DeviceResult& result,
                                            const reference::Settings& asked) {
  const bool is_wrong = result.verdict == Verdict::wrong_result;
  if (examined.has_open_macros)
    return fmt::format("the source tests {}, which the driver may define",
                       fmt::join(examined.test.open_macros, ", "));
  const reference::Run& run = examined.run;
  const bool in_build =
      result.verdict == Verdict::build_failure || result.outcome.phase == Phase::build;
  if (run.status == reference::Status::unsupported && !is_wrong)
    return "the reference cannot run " + run.reason + ", so the kernel may be at fault";
  if (result.verdict == Verdict::build_failure &&
      boost::icontains(result.signature.text(), "ambiguous") &&
      converts_a_builtins_argument(examined.test.program))
    return "an argument of a builtin needs a conversion, so the call may be ambiguous; cast it";
  if (in_build) return doubt_about_source(examined);
  if (run.status == reference::Status::limit && !is_wrong)
    return "the reference did not finish the kernel either, so the kernel may be at fault";
  for (const reference::Doubt& doubt : run.doubts)
    if (is_wrong || doubt.reach != reference::Doubt::Reach::values) return doubt.message;
  if (const auto unknown = lang::parse_build_options(examined.test.options).unknown;
      is_wrong && !unknown.empty())
    return fmt::format("the effect of the option {} is not known", unknown.front());
  // Watchdogs end long kernels with the error that also reports a fault.
  constexpr std::uint64_t long_run = 100'000'000;
  if (result.outcome.status == Status::api_error && run.steps > long_run)
    return "the kernel runs for long, and a device may limit that";
  return is_wrong ? rare_float_freedom(examined, device.target, result, asked) : std::nullopt;
}

void read_rejected(DeviceResult& result, const Examined& examined) {
  if (!examined.run.fault)
    return leave_undecided(result, Obstacle::crashes_clang,
                           result.outcome.ok() ? "built, and not launched" : result.message);
  if (result.verdict == Verdict::build_failure)
    return decide(result, Verdict::invalid, signature_of(reference::FaultKind::ill_formed),
                  "refuses it too");
  if (!result.outcome.ok()) return withhold_blame(result, "Clang rejects the source");
  leave_undecided(result, Obstacle::accepts_ill_formed,
                  "builds source that Clang rejects\n" + examined.run.fault->message);
}

}  // namespace

DeviceResult interpret(const Examined& examined, const device::Device& device,
                       launch::Outcome outcome, const std::string& prefix,
                       const reference::Settings& asked) {
  const cases::Case& test = examined.test;
  DeviceResult result{.device = device.id, .verdict = Verdict::ok, .outcome = std::move(outcome)};
  result.is_of_compiler = device.builds_only();
  result.results = take_results(test, result.outcome);
  if (!result.outcome.ok()) read_failure(result, function_names(test, prefix));
  if (const auto need = extension_lacked_by_tool(result.outcome); need && !test.rejection)
    decide(result, Verdict::unsupported, {}, *need);
  if (result.verdict == Verdict::unsupported) return result;
  if (result.verdict == Verdict::compiler_crash) {
    if (const auto why = doubt_about_source(examined)) withhold_blame(result, *why);
    return result;
  }
  if (test.rejection) {
    read_rejected(result, examined);
    return result;
  }
  if (const auto& fault = examined.run.fault) {
    decide(result, Verdict::invalid, signature_of(fault->kind),
           !result.outcome.ok()   ? result.message
           : device.builds_only() ? "built; nothing ran"
                                  : "launched all the same, and ran to its end");
    return result;
  }
  if (result.outcome.ok() && !test.launch().global.empty() && !device.builds_only())
    read_results(result, examined, device, asked.tolerance);
  if (!blames_device(result.verdict)) return result;

  if (const auto limit = excuse(test, device, result.outcome))
    decide(result, Verdict::unsupported, {}, *limit);
  else if (const auto why = reason_for_doubt(examined, device, result, asked))
    withhold_blame(result, *why);
  return result;
}

void judge_results(DeviceResult& result, const Examined& examined, const device::Device& device,
                   const reference::Settings& asked) {
  read_results(result, examined, device, asked.tolerance);
  if (!blames_device(result.verdict)) return;
  if (const auto why = reason_for_doubt(examined, device, result, asked))
    withhold_blame(result, *why);
}

void withhold_blame(DeviceResult& result, const std::string& why) {
  result.withheld = std::exchange(result.verdict, Verdict::undecided);
  result.message = with_detail(result.message, why);
}

}  // namespace cldelta::oracle
