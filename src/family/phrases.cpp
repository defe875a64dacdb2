#include "family/phrases.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace cldelta::family {

bool Phrases::found_in(std::string_view text) const {
  return std::any_of(phrases_.begin(), phrases_.end(),
                     [&](std::string_view phrase) { return text.find(phrase) != text.npos; });
}

bool Phrases::found_in_any_case(std::string_view text) const {
  std::string lower(text);
  for (char& letter : lower)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return found_in(lower);
}

}  // namespace cldelta::family
