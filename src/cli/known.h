#pragma once

#include <optional>
#include <string_view>

#include "cli/flags.h"
#include "corpus/known_cases.h"
#include "finding/rank.h"

// The flags by which commands tell old findings from new ones, and slight ones from grave ones.
namespace cldelta::cli {

/// --known
Flag known_flag();
/// Throws for a path that is neither a corpus, a campaign nor a finding.
corpus::KnownCases::Sources known_sources(const Arguments& arguments);

/// The class that a flag names; none if it is left out or has no value.
std::optional<finding::Rank> class_given(const Arguments& arguments, std::string_view flag);

}  // namespace cldelta::cli
