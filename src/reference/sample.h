#pragma once

#include <functional>

#include "reference/machine/machine.h"
#include "reference/outputs.h"

// Running only some groups of a launch that is past Settings::sample_past.
//
// Groups that do not race cannot see each other. So each does in a sample what it does in the whole
// launch, and a fault that a sample meets is the kernel's. What it cannot show is that the other
// groups keep to their own cells; that is the run's doubt.

namespace cldelta::reference {

/// A sample ends with the group that brings it to this fraction of the budget.
constexpr std::uint64_t sample_fraction = 16;

/// The run of all groups, or of a sample if the settings ask for that and the launch is too long.
Run run_all_or_sample(const Settings& settings, const std::function<Run(Groups)>& run_groups);

/// Whether no group can rightly depend on another, and results are all in buffers.
bool can_be_sampled(const Job& job);

/// Runs a sample on a machine that has just started: the corners of the launch, its centre, the
/// middles of its edges and faces, groups from all over it, and those for Settings::wanted_bytes.
void run_sample(const Job& job, Machine& machine, Run& run);

/// Lets each byte that the kernel can write, and that the sample did not, hold anything, and adds
/// the doubt.
void leave_rest_open(const Job& job, Machine& machine, Run& run, Outputs& outputs);

}  // namespace cldelta::reference
