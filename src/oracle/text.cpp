#include "oracle/text.h"

#include <algorithm>
#include <cctype>

namespace cldelta::oracle {

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (const auto last = line.find_last_not_of(" \t\r"); last != std::string_view::npos)
      lines.push_back(line.substr(0, last + 1));
  }
  return lines;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return std::any_of(phrases.begin(), phrases.end(), [&](std::string_view phrase) {
    return lower.find(phrase) != std::string::npos;
  });
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (!joined.empty() && !part.empty()) joined += separator;
    joined += part;
  }
  return joined;
}

}  // namespace cldelta::oracle
