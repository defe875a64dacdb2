#pragma once

#include <optional>
#include <string>
#include <vector>

#include "case/case.h"
#include "case/load.h"
#include "case/recording.h"
#include "interop/readers.h"
#include "lang/target.h"

namespace cldelta::interop {

struct Loaded {
  cases::Case test;
  /// What the file and the flags left open and was guessed, to show the user. Each is spelled as
  /// the flag that would set it: "--global 64", "--arg 'n=64'".
  std::vector<std::string> assumptions;
  /// Set if the reference finds the case invalid, but a guess may be to blame. The verdict is then
  /// `undecided` with this message, which names the flags to set.
  std::optional<std::string> guessed_fault;
  /// The reference finds a fault that no guess is to blame for. Without this, a fault that shows
  /// only for some device may come from a guess too.
  bool faults_under_any_guess = false;
  /// Set if no launch was found that tests the kernel. A pass is then `undecided`, with this.
  std::optional<std::string> shortfall;
  std::vector<std::string> notes;  ///< What else the user should know of the guess.
  /// The parameters whose arguments were guessed.
  std::vector<std::uint32_t> guessed_arguments;
  std::optional<cases::Recording> recording;  ///< Of a captured case.
};

/// The cases of a user's file, whatever its format: a case file, bare OpenCL C, a piglit test (a
/// case for each [test]), an Oclgrind .sim file or a CLsmith kernel. Never empty. A file that
/// cannot be read throws, with the place and the cure.
/// Source that needs a feature which the target lacks is typed as if it had it.
std::vector<Loaded> load_cases(const std::string& path, const lang::Target& target = {},
                               const cases::Overrides& overrides = {},
                               PiglitRules rules = PiglitRules::as_meant);

bool has_case_extension(const std::string& path);

/// The path itself, or for a folder the files at any depth below it that `load_cases` reads,
/// sorted. A folder that cannot be listed stands for itself, and loading it says why.
std::vector<std::string> case_files(const std::string& path);

}  // namespace cldelta::interop
