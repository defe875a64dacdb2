#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace cldelta::cases {

/// Without the given characters at its start.
inline std::string_view skipping(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Without blanks at either end.
inline std::string_view stripped(std::string_view text) {
  text = skipping(text, " \t\n");
  return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

/// Without their line ends.
inline std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

}  // namespace cldelta::cases
