#pragma once

#include <cstdint>
#include <vector>

#include "campaign/batch.h"
#include "campaign/inputs.h"
#include "campaign/journal.h"

// What a campaign does differently when its settings have kept cases.
namespace cldelta::campaign {

/// Runs each on the reference, and tells the user what will vary.
KeptKernels study_kept_cases(const Settings& settings, const Journal& journal);

/// So that a small --count still reaches each kernel, with several options.
std::uint64_t most_inputs_to_a_round(const Settings& settings);

/// Gives the round the indices that come next in the shard.
void place_in_shard(InputRound& round, const history::Shard& shard);

/// Enters the round's faults, and counts the inputs that had one. Returns whether any had.
bool record_faults(Journal& journal, const RoundResult& round);

/// Inputs of one build that fail alike most likely meet one bug, so only the first is pursued.
void keep_one_failure_of_each_kind(std::vector<Test>& tests, history::DeviceTally& tally);

/// The whole campaign, on the reference alone.
history::Campaign run_without_device(const Settings& settings);

}  // namespace cldelta::campaign
