#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// For reading what drivers print, and for composing messages.
namespace cldelta::oracle {

/// Without the line ends, and without blank lines. They point into `text`.
std::vector<std::string_view> lines_of(std::string_view text);

/// Whether the text holds one of the phrases, which are in lower case, in any letter case.
bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases);

/// The parts that are not empty, with the separator between them.
std::string join(const std::vector<std::string>& parts, std::string_view separator);

}  // namespace cldelta::oracle
