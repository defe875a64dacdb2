#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cldelta::cases {

/// The first of a file's build options that could make a driver read a file or load code.
std::optional<std::string> unsafe_option(std::string_view options);

}  // namespace cldelta::cases
