#include "reducer/options.h"

#include <cctype>

namespace cldelta::reducer {

std::vector<std::string> split_options(std::string_view options) {
  std::vector<std::string> result;
  bool quoted = false;
  bool after_space = true;
  for (const char c : options) {
    if (!quoted && std::isspace(static_cast<unsigned char>(c))) {
      after_space = true;
      continue;
    }
    if (result.empty() || (after_space && c == '-'))
      result.emplace_back();
    else if (after_space)
      result.back() += ' ';
    result.back() += c;
    quoted ^= c == '"';
    after_space = false;
  }
  return result;
}

std::string without_option(std::string_view options, std::string_view option) {
  std::string result;
  for (const std::string& kept : split_options(options))
    if (kept != option) result += (result.empty() ? "" : " ") + kept;
  return result;
}

}  // namespace cldelta::reducer
