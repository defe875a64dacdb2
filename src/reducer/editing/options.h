#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cldelta::reducer {

/// Each option of a build, with its operand where that stands apart: "-D N=4".
std::vector<std::string> whole_options(std::string_view options);

std::string without_option(std::string_view options, std::string_view option);

}  // namespace cldelta::reducer
