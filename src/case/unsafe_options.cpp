#include "case/unsafe_options.h"

#include <sstream>

namespace cldelta::cases {

std::optional<std::string> unsafe_option(std::string_view options) {
  constexpr std::string_view openings[] = {
      "@",    "--",     "-X",     "-i",   "-load",    "-B",       "-Wl,",    "-Wp,",
      "-Wa,", "-mllvm", "-mlink", "-fpl", "-fpass-p", "-fmodule", "-plugin", "-add-plugin"};
  // Some drivers split at every blank, whatever the quotes.
  std::istringstream words{std::string(options)};
  for (std::string word; words >> word;) {
    std::erase_if(word, [](char c) { return c == '"' || c == '\'' || c == '\\'; });
    if (word.starts_with('-') && !word.starts_with("-D") && word.find('/') != word.npos)
      return word;
    for (const std::string_view opening : openings)
      if (word.starts_with(opening)) return word;
  }
  return std::nullopt;
}

}  // namespace cldelta::cases
