#pragma once

#include <string_view>
#include <vector>

#include "lang/node.h"
#include "lang/print_format.h"

// The features that lie in a builtin's arguments.
namespace cldelta::generator {

/// Whether it calls a function such as get_global_size for a dimension past the third.
bool asks_for_fourth_dimension(const lang::Node& node);

/// Of "printf-flag", "printf-precision", "printf-string" and "printf-vector", those that it has.
std::vector<std::string_view> features_of(const lang::PrintConversion& conversion);

/// Those of its conversions, "printf-percent" and "printf-spare-argument". None for another call.
std::vector<std::string_view> printf_features_of(const lang::Node& call);

}  // namespace cldelta::generator
