#pragma once

#include "cli/flags.h"
#include "cli/progress.h"
#include "interop/load.h"
#include "oracle/oracle.h"
#include "reference/cores.h"

namespace cldelta::cli {

/// --sample
Flag sample_flag();

/// Checks cases as one who waits for the verdict wants it: a long launch runs on the idle cores,
/// shows its progress, and past --sample is judged by a sample of its work-groups.
class LargeLaunches {
 public:
  LargeLaunches(const Arguments& arguments, Progress& progress);

  /// Safe in any thread.
  oracle::CaseResult check(oracle::Oracle& oracle, const interop::Loaded& loaded,
                           std::span<const device::Device> devices);

 private:
  reference::Cores cores_;
  Progress& progress_;
  reference::Settings settings_;
};

}  // namespace cldelta::cli
