#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "family/instruction_set.h"
#include "family/phrases.h"
#include "family/stage.h"

// What is particular to each kind of driver: one file for each, and one row of the table in
// family.cpp. The worker compiles this folder too, so it uses only the standard library.
namespace cldelta::family {

/// A variable of a driver's environment.
struct Setting {
  const char* name;
  const char* value;
};

struct Recognition {
  /// Parts of its platform's name, in any letter case. Not needed if the name's first word is the
  /// id.
  Phrases platform;
  /// Parts of the names of devices that run on the CPU, whatever type they claim. In any case.
  Phrases software_devices;
  /// Where its library may be, if its package does not register it with the ICD loader.
  std::vector<const char*> unregistered_libraries;
};

/// Every worker gets that of every family, since a driver shows its family only once it is loaded.
struct Environment {
  /// Without these it offers no device. Reproducers set them too. The user's own values win.
  std::vector<Setting> enabling;
  /// These turn its disk cache off. The user's own values win.
  std::vector<Setting> uncached;
  /// Variables that say where it writes, which must be the sandbox's one writable folder.
  std::vector<const char*> folders;
};

/// Every driver's output is read with the rules of every family, since one may wrap another.
struct Reading {
  /// In a frame's library or function: the frame is the compiler's. LLVM's need not be listed.
  Phrases compiler_modules;
  Phrases compiler_symbols;
  /// On stderr: the compiler died, or an allocation failed.
  Phrases compiler_failures;
  Phrases allocation_failures;
  /// Opens a line after which the next one says why the driver gave up. Other errors only follow.
  std::string_view fatal_heading;
  /// An error message without the place in the source, where Clang's "PLACE: error: " is not used.
  std::string_view (*without_place)(std::string_view message) = nullptr;
  /// The signature of a crash with these last words, if they are of a form of its own.
  std::optional<std::string> (*crash_signature)(std::string_view last_words) = nullptr;
};

/// How to make it look for faults of the kernel.
struct Checking {
  std::vector<Setting> environment;
  std::string_view options;
};

/// A setting under which a driver compiles other code for the same CPU.
struct Mode {
  /// It is part of a device's id, which campaigns store: "pocl+avx2".
  std::string_view name;
  std::vector<Setting> environment;
  InstructionSet instruction_set = InstructionSet::none;  ///< That the code is then for.
  /// A driver that heeds it gives its device another name.
  bool changes_name = false;
  /// The major versions of the driver that have it.
  int since_version = 0;
  int before_version = std::numeric_limits<int>::max();
  /// A library without which the driver may hang in this mode.
  std::string_view needed_library;
};

/// A setting that turns one stage of the compiler off, or puts other code in its place.
struct Switch {
  std::string_view setting;  ///< NAME=VALUE, or a build option.
  Stage stage{};
  /// The major versions of the driver that have it.
  int since_version = 0;
  int before_version = std::numeric_limits<int>::max();
  /// It is slow for a launch of more work-items.
  std::uint64_t most_work_items = std::numeric_limits<std::uint64_t>::max();
};

/// Words that only one stage has: in a pass's name, in a frame, or in what a failing driver says.
struct StageMark {
  Stage stage{};
  Phrases phrases;
};

/// How to find the part of the compiler that is at fault.
struct Bisection {
  bool has_shared_llvm = false;    ///< The worker can then give it options.
  std::string_view llvm_variable;  ///< Else the variable from which its LLVM takes them, if any.
  bool has_nir = false;
  std::vector<Switch> switches;  ///< The most telling first.
  std::vector<StageMark> marks;  ///< LLVM's and Clang's need not be listed.
  /// What it compiles only at a kernel's first launch, if that is one stage.
  std::optional<Stage> stage_at_launch;
};

struct Family {
  /// What device::Device::family, findings and a corpus's status hold: "pocl".
  std::string_view id;
  Recognition recognition;
  Environment environment;
  Reading reading;
  std::optional<Checking> checking;
  /// A launch gets this much time for each step that the reference took, on top of the timeout.
  std::chrono::nanoseconds time_per_step{20};
  /// The command under which a reproducer finds it, if the ICD loader alone does not.
  std::string_view reproducer_wrapper;
  bool is_simulated = false;
  std::vector<Mode> modes;  ///< Of its CPU devices.
  Bisection bisection;
  /// The compiler that it shares with other families, if any: "mesa".
  std::string_view component;
};

std::span<const Family> all();

/// For an id that has no row, a family with nothing particular about it, and an empty id.
const Family& with_id(std::string_view id);

/// A row's id, or else the first word of the platform's name in lower case.
std::string id_of_platform(std::string_view platform);

/// Whether the text holds a phrase that some family lists in this field.
bool any_reads(Phrases Reading::*field, std::string_view text);

Family amd();
Family clover();
Family intel();
Family nvidia();
Family oclgrind();
Family pocl();
Family rusticl();
Family simulated();

}  // namespace cldelta::family
