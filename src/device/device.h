#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "device/chain.h"
#include "family/instruction_set.h"
#include "lang/target.h"
#include "launch/experiment.h"
#include "launch/limits.h"

namespace cldelta::device {

/// A `compiler` only builds, and is never launched on.
enum class Type : std::uint8_t { cpu, gpu, accelerator, other, compiler };

/// "cpu", "gpu".
std::string_view name_of(Type type);

/// One driver library under one setting: all that starting a worker takes.
struct Driver {
  std::string host;                      ///< For ssh; empty for this machine.
  std::string library;                   ///< Empty for a worker that only runs tools.
  std::vector<std::string> environment;  ///< NAME=VALUE.
  launch::Words command;                 ///< Starts the worker; empty for cldelta's own.
  /// More of the environment, for a bisection. Such a worker is not kept if it had to be fresh.
  std::vector<std::string> experiment;
  bool operator==(const Driver&) const = default;
};

struct Device {
  /// Unique within a selection: "pocl", "pocl:1", "arm@board", or a device file's name for it.
  std::string id;
  /// The kind of driver, whatever its version or host: see family::id_of_platform.
  std::string family;
  std::string selector;  ///< What to give --device to get this device again.
  std::string name;
  std::string platform;
  std::string vendor;
  Type type = Type::other;
  std::string driver_version;
  std::string platform_version;
  std::string operating_system;  ///< Of the machine that it is in, with kernel and architecture.
  lang::Target target;
  launch::Limits limits;

  bool usable = false;               ///< Whether a trivial kernel runs.
  std::string problem;               ///< Why not.
  bool is_machines_problem = false;  ///< It lacks memory or room, or the worker was lost.
  bool simulated = false;  ///< The test driver with planted faults. Say so wherever it is shown.
  /// What the system could not enforce on its workers: "seccomp", "landlock", "memory cap".
  std::vector<std::string> missing_sandbox;

  Driver driver;
  std::uint32_t index = 0;  ///< Among the driver's devices.
  std::string options;      ///< From a device file. The pool adds them to every build.
  /// It watches memory itself, so buffers get no guard zones and uninitialized ones no contents.
  bool is_checker = false;
  Chain chain;
  std::string il_versions;  ///< "SPIR-V_1.0 SPIR-V_1.1"
  std::string cpu;          ///< Of a device that runs on the CPU: "AMD EPYC (AVX-512)".
  family::InstructionSet instruction_set = family::InstructionSet::none;  ///< Of that CPU.
  launch::LlvmControl llvm;  ///< For a bisection. The pool adds it to every build.

  bool builds_only() const { return type == Type::compiler; }
  /// Whether a driver's own compiler takes the source, and the result runs.
  bool builds_and_runs_source() const { return !builds_only() && chain.empty(); }
  bool has_driver() const { return !driver.library.empty(); }
};

/// The options of a build on this device: these, then the device's own.
inline std::string with_own_options(const Device& device, const std::string& options) {
  return options + (options.empty() || device.options.empty() ? "" : " ") + device.options;
}

}  // namespace cldelta::device
