#pragma once

#include <functional>

#include "bisect/experiments.h"
#include "bisect/transcript.h"
#include "finding/cause.h"

namespace cldelta::bisect {

/// What a search among one compiler's passes came to.
struct PassSearch {
  std::optional<finding::NamedPass> pass;
  finding::Cause::Gap gap = finding::Cause::Gap::no_pass_control;  ///< Without a pass.
  bool is_of_back_end = false;
  std::function<IrPair()> print_ir;  ///< It may cost a slow run of the same experiments.
  std::string setting;  ///< With which a user can skip the pass, if that cures the case.
};

/// Whose LLVM is meant.
enum class Llvm : std::uint8_t { of_tools, of_driver };

/// Finds the first run of a pass with which the case fails, by -opt-bisect-limit.
PassSearch search_llvm_passes(Experiments& experiments, Llvm llvm);

/// Finds an optimization of Mesa's without which the case passes. Only a build with assertions can
/// list or skip them.
PassSearch search_nir_passes(Experiments& experiments);

}  // namespace cldelta::bisect
