#pragma once

#include <optional>
#include <span>
#include <vector>

#include "finding/trigger.h"
#include "reducer/reducer.h"

namespace cldelta::reducer {

using finding::Trigger;

/// The triggers of a reduced failure, the most telling first; none for an invalid kernel. Of the
/// settings it heeds `jobs`, `budget`, `cancellation` and `on_progress`, and when cut short returns
/// what it has. `original` may be null; a large one is tried as it was cropped, or not at all.
std::vector<Trigger> find_triggers(oracle::Oracle& oracle, const Reduction& reduction,
                                   const Failure* original, const Settings& settings = {});

/// The case with the trigger's edit made wherever it applies; nothing if that is nowhere. The
/// result may be invalid.
std::optional<cases::Case> without_trigger(const Trigger& trigger, const cases::Case& test,
                                           const lang::Target& target);

/// Whether the bug with these triggers accounts for another failure of its device: the case holds
/// all that the triggers name, and their edits cure it. Costs no build unless it holds all that,
/// and then at most three. To keep such cases from being made, give the generator the features of
/// the reduced case (generator/features.h). Past the settings' budget, and for a sequence, the
/// answer is no.
bool explains(oracle::Oracle& oracle, std::span<const Trigger> triggers, const Failure& failure,
              const Settings& settings = {});

}  // namespace cldelta::reducer
