#pragma once

#include <vector>

#include "case/case.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "generator/inputs/subject.h"

namespace cldelta::cli {

/// --keep-source, --pin, --vary, --allow, and those of the launch.
std::vector<Flag> kept_source_flags();

/// The cases in the files and folders of --seeds; without that flag, the built-in ones.
std::vector<cases::Case> chosen_seeds(const Arguments& arguments);

struct KeptCases {
  std::vector<generator::KeptCase> cases;
  generator::InputRules rules;
};

/// Those cases again, for --keep-source, with a note on each launch that was guessed.
KeptCases chosen_kept_cases(const Arguments& arguments, const Output& output);

}  // namespace cldelta::cli
