#include "bisect/stage.h"

#include "bisect/experiments.h"
#include "oracle/driver_log.h"

namespace cldelta::bisect {
namespace {

using family::Stage;
using family::StageMark;

std::optional<Stage> stage_marked_in(std::span<const StageMark> marks, std::string_view text) {
  for (const StageMark& mark : marks)
    if (mark.phrases.found_in(text)) return mark.stage;
  return std::nullopt;
}

std::optional<Stage> stage_marked_in(const device::Device& device, std::string_view text) {
  static const StageMark of_llvm[] = {
      {Stage::code_generation,
       {"Cannot select", "Bad machine code", "error in backend", "SelectionDAG", "llvm::Machine",
        "TargetLowering", "AsmPrinter", "/CodeGen/", "/Target/"}},
      {Stage::front_end, {"libLLVMSPIRVLib", "SPIRV::", "clang::"}},
      {Stage::optimizer, {"llvm::PassManager<", "llvm::FPPassManager", "/Transforms/"}}};
  const std::optional<Stage> own = stage_marked_in(driver_family_of(device).bisection.marks, text);
  return own ? own : stage_marked_in(of_llvm, text);
}

}  // namespace

std::optional<Stage> stage_by_words(const device::Device& device,
                                    const oracle::DeviceResult& result) {
  const launch::Outcome& outcome = result.outcome;
  if (result.verdict == oracle::Verdict::wrong_result) return std::nullopt;
  const std::string words = oracle::last_words(outcome.diagnostics);
  if (const auto stage = stage_marked_in(device, words)) return stage;
  if (outcome.status != launch::Status::crashed)
    return stage_marked_in(device, outcome.log + outcome.diagnostics);
  // A frame of the kernel's own code has no module, and says nothing of who made it wrong.
  if (!outcome.crash.stack.empty() && outcome.crash.stack.front().module.empty())
    return std::nullopt;
  for (const launch::Frame& frame : outcome.crash.stack)
    if (const auto stage = stage_marked_in(device, frame.module + ' ' + frame.symbol);
        stage && (outcome.crash.in_compiler || stage >= Stage::library))
      return stage;
  return stage_marked_in(device, outcome.diagnostics);
}

std::optional<Stage> stage_by_moment(const device::Device& device,
                                     const oracle::DeviceResult& result) {
  using launch::Phase;
  const launch::Outcome& outcome = result.outcome;
  if (outcome.ok()) return std::nullopt;
  // What follows Clang in a chain makes or checks the target's code.
  if (!outcome.tool.empty())
    return starts_with_clang(device.chain) && outcome.tool != device.chain.tools[0][0]
               ? std::optional(Stage::code_generation)
               : std::nullopt;
  if (outcome.phase == Phase::prepare && !outcome.crash.in_compiler) return Stage::runtime;
  if (outcome.status == launch::Status::api_error && outcome.call == "clEnqueueNDRangeKernel")
    return Stage::runtime;
  if (outcome.phase > Phase::build && outcome.crash.in_compiler)
    return driver_family_of(device).bisection.stage_at_launch;
  return std::nullopt;
}

Stage stage_of_pass(const device::Device& device, std::string_view name, bool is_of_back_end) {
  // The translator's passes are the back end of a chain that writes SPIR-V.
  if (is_of_back_end || name.starts_with("SPIRV::")) return Stage::code_generation;
  return stage_marked_in(driver_family_of(device).bisection.marks, name).value_or(Stage::optimizer);
}

}  // namespace cldelta::bisect
