#include "family/family.h"

#include <algorithm>
#include <cctype>

namespace cldelta::family {

std::span<const Family> all() {
  // The first that recognizes a platform has it, and the simulated one may name the one it wraps.
  static const Family table[] = {simulated(), pocl(),     intel(),  rusticl(),
                                 clover(),    oclgrind(), nvidia(), amd()};
  return table;
}

const Family& with_id(std::string_view id) {
  static const Family ordinary;
  const auto row = std::ranges::find(all(), id, &Family::id);
  return row == all().end() ? ordinary : *row;
}

std::string id_of_platform(std::string_view platform) {
  for (const Family& family : all())
    if (family.recognition.platform.found_in_any_case(platform)) return std::string(family.id);
  std::string word;
  for (const unsigned char letter : platform) {
    if (!std::isalnum(letter)) break;
    word += static_cast<char>(std::tolower(letter));
  }
  return word.empty() ? "device" : word;
}

bool any_reads(Phrases Reading::*field, std::string_view text) {
  return std::ranges::any_of(
      all(), [&](const Family& family) { return (family.reading.*field).found_in(text); });
}

}  // namespace cldelta::family
