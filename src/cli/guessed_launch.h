#pragma once

#include "interop/load.h"
#include "oracle/result.h"

namespace cldelta::cli {

/// Makes the result say no more than a guessed launch can show: a fault that may come from the
/// guess, and a pass in which the kernel did nothing, become `undecided`.
void allow_for_guesses(const interop::Loaded& loaded, oracle::CaseResult& result);

}  // namespace cldelta::cli
