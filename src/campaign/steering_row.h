#pragma once

#include <string>

#include "campaign/steering.h"
#include "generator/kept_seed.h"

// The JSON in which the store holds what steering has learned. As in rows.h, a field may be added.
namespace cldelta::campaign {

std::string row_of(const Steering& steering);
Steering steering_from_row(const std::string& text);

/// Without the case's text, which has a column of its own.
std::string row_of(const generator::KeptSeed& seed);
/// `text` is empty for a seed that format 1 stored.
generator::KeptSeed seed_from_row(std::string case_text, const std::string& text);

}  // namespace cldelta::campaign
