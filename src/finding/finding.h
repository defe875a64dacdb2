#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "case/case.h"
#include "device/device.h"
#include "finding/cause.h"
#include "finding/gist.h"
#include "finding/trigger.h"
#include "finding/user_source.h"
#include "generator/features.h"
#include "oracle/oracle.h"
#include "oracle/signature.h"

namespace cldelta::finding {

/// What a report says of the device, and what it takes to get the device again.
struct DeviceFacts {
  std::string id;
  std::string family;
  std::string selector;
  std::string name;
  std::string platform;
  std::string driver_version;
  std::string platform_version;
  std::string operating_system;
  std::vector<std::string> environment;  ///< NAME=VALUE
  std::string options;                   ///< Added to every build.
  bool simulated = false;
  std::string file;              ///< The device file in which `selector` is a name, if any.
  std::string selector_in_file;  ///< What that name selects.
  std::string cpu;               ///< Of a device that runs on the CPU.
  launch::Words command;         ///< What starts its worker, if a device file says so.
};

DeviceFacts facts_of(const device::Device& device);
/// Platform, driver version and name, in one line.
std::string describe(const DeviceFacts& device);
/// Its environment and its options, between spaces.
std::string settings_of(const DeviceFacts& device);

/// What another device did with the reduced case.
struct Witness {
  std::string device;  ///< Its id.
  std::string name;    ///< With its driver's version; see `describe`.
  oracle::Verdict verdict{};
  /// Set if it is the device of the finding, under other settings.
  std::optional<DeviceFacts> same_device;
  std::string version;  ///< Of its driver; set if it is that device in another version.
  std::string family;
};

/// Why two failures are taken for one bug, from the weakest reason to the strongest.
enum class Resemblance : std::uint8_t {
  triggers,   ///< The edits that cure the one cure the other.
  features,   ///< Their reduced cases are made of the same things.
  function,   ///< The same library function fails by itself.
  signature,  ///< The driver says the same, or dies in the same place.
};

/// "triggers"
std::string_view name_of(Resemblance resemblance);

/// The bug that a finding proved to be.
struct KnownAs {
  std::string name;  ///< Of a corpus's case or of another campaign's finding: "tanh-of-infinity".
  bool is_shipped = false;  ///< It is in cldelta's own corpus, and in none that the user named.
  Resemblance resemblance{};
};

/// A reduced failure with its evidence, as plain values. report/finding_folder.h stores it.
struct Finding {
  oracle::Verdict verdict{};
  oracle::Signature signature;
  std::string message;
  std::string log;
  /// Of a refusal: the first error, after the name of the tool if it is a tool's.
  std::string objection;
  std::vector<Mismatch> mismatches;  ///< The first few.
  DeviceFacts device;                ///< With an empty id if no device is concerned.
  std::string case_text;             ///< reduced.cl, with the right answer as its [expect].
  std::string reproducer;            ///< repro.c; empty if C cannot hold the case.
  std::string options;
  /// What the kernel is about; see fingerprint.h.
  std::vector<std::string> traits;
  /// Equal for two findings that are one bug on one kind of driver, as far as their text can tell.
  /// Twelve hexadecimal digits.
  std::string fingerprint;
  bool validity_checked = true;  ///< False if the reference could not run the kernel.
  std::string phase;             ///< Of a hang: what the worker was doing, such as "run".
  bool seen_once = false;        ///< It hung a GPU, and so was neither confirmed nor reduced.

  // The rest is for the caller of make_finding to fill in.
  unsigned failures = 1;  ///< It failed in `failures` of `runs` fresh workers.
  unsigned runs = 1;
  std::vector<Trigger> triggers;
  std::vector<Witness> witnesses;
  std::string origin;              ///< The file or seed that it came from.
  std::vector<std::string> notes;  ///< Such as "the reduction was stopped early".
  std::uint64_t tokens_before = 0;
  std::uint64_t tokens_after = 0;
  /// The case files of a few other reduced failures that look like the same bug.
  std::vector<std::string> other_forms;
  std::vector<std::string> other_fingerprints;  ///< Of all such failures, kept or not.
  /// The words that `check` needs, beside the device, to give this verdict: "--allow", "data-race".
  std::vector<std::string> check_flags;
  UserSource user_source;
  /// The large data that repro.c reads, by file name. make_finding fills it in.
  std::map<std::string, std::string> reproducer_files;
  /// Set by make_finding if printf's text is wrong.
  std::optional<oracle::PrintedMismatch> printed_mismatch;
  std::string script;   ///< repro.sh, for a device that has tools or only builds.
  std::string ir_test;  ///< repro.ll, for a failure of LLVM's tools.
  /// For SPIR-V that runs: whether its producer or its consumer is at fault, as a sentence.
  std::string culprit;
  /// How a runtime error ended. The first release stored none, which reads as `skipped`.
  launch::Status status = launch::Status::skipped;
  Gist gist;  ///< make_finding fills it in.
  /// Of the case; make_finding fills them in. The first release stored none.
  generator::Features features;
  std::optional<Cause> cause;  ///< None if it was not bisected.
  std::optional<KnownAs> known_as;
  std::optional<bool> reproducer_shows_bug;  ///< In its one run; none if it was not run.
};

/// `device` is null for an invalid kernel that was reduced without one; of `result`, only verdict,
/// signature and message are then read.
Finding make_finding(const oracle::Examined& examined, const oracle::DeviceResult& result,
                     const device::Device* device);

/// Runs the case on each of the devices but the one that `failed`, and sets `witnesses` and
/// `culprit`. A GPU gets it with limiters (oracle/limiters.h), and is left out if the case cannot
/// have them.
void call_witnesses(oracle::Oracle& oracle, const cases::Case& reduced,
                    std::span<const device::Device> devices, const device::Device& failed,
                    const oracle::DeviceResult& failure, Finding& finding);

/// The witnesses that are its own device under other settings, and get the case right. If there are
/// any, the bug depends on the settings. None for a failure that comes and goes by itself.
std::vector<Witness> settings_that_pass(const Finding& finding);

/// From its witnesses: the versions between which its device began to fail, and stopped.
VersionRange versions_of(const Finding& finding);

}  // namespace cldelta::finding
