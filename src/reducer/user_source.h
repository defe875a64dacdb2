#pragma once

#include <vector>

#include "finding/user_source.h"
#include "reducer/reducer.h"

// From a reduced case back to the files that the user wrote.
namespace cldelta::reducer {

/// What to give a failure before it is reduced, so that the functions below can be used after.
Provenance provenance_of(oracle::Oracle& oracle, const Failure& failure);

/// The kernel's name in the original, and its lines from which the reduced case comes.
finding::UserSource locate_in_source(const Failure& original, const Reduction& reduction);

/// A few changes at those lines, or of the build options, that are meant to keep the kernel's
/// meaning. With each, the whole original passed on its device, and the reference computed the same
/// results. Of the settings it heeds `budget`, `cancellation` and `on_progress`, and when cut short
/// returns what it has.
std::vector<finding::Workaround> find_workarounds(oracle::Oracle& oracle, const Failure& original,
                                                  const Reduction& reduction,
                                                  const Settings& settings = {});

/// The tokens of the original from which a case comes, sorted.
TokenNumbers surviving_tokens(const Provenance& provenance);

}  // namespace cldelta::reducer
