#include "reducer/editing/options.h"

#include "lang/build_options.h"

namespace cldelta::reducer {

std::vector<std::string> whole_options(std::string_view options) {
  std::vector<std::string> result;
  for (const std::string& word : lang::split_options(options)) {
    if (result.empty() || word.starts_with('-'))
      result.push_back(word);
    else
      result.back() += ' ' + word;
  }
  return result;
}

std::string without_option(std::string_view options, std::string_view option) {
  std::string result;
  for (const std::string& kept : whole_options(options))
    if (kept != option) result += (result.empty() ? "" : " ") + kept;
  return result;
}

}  // namespace cldelta::reducer
