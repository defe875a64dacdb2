#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cldelta::cases {

/// If the text is a kernel in string literals of C, C++ or Python, perhaps as the value of one
/// variable or macro: the string's text, with the comments around it. A line keeps its number
/// unless one before it holds several.
std::optional<std::string> kernel_in_host_string(std::string_view text);

}  // namespace cldelta::cases
