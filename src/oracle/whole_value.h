#pragma once

#include <optional>
#include <string>

#include "oracle/examine.h"
#include "reference/judge.h"

namespace cldelta::oracle {

/// If the differing cell is only part of what was stored there, as when a float is stored through
/// a cast of a byte pointer: that value, in words. The reference has run the case.
std::optional<std::string> describe_whole_value(const Examined& examined,
                                                const reference::Difference& difference,
                                                const cases::Results& actual);

}  // namespace cldelta::oracle
